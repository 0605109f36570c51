#include "compiler/emit/cpp/entry_points.hpp"

#include "compiler/emit/cpp/expressions.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

bool points_into(const QualifiedType& type, AddressSpace space) {
    return type->is(Type::Kind::pointer) && innermost(type->element).space == space;
}

/// A sub-group is a warp, unless the kernel asks for a part of one.
std::size_t sub_group_size_of(const Function& kernel) {
    return kernel.sub_group_size != 0 ? kernel.sub_group_size : 32;
}

} // namespace

void EntryPoints::set_late_globals() {
    if (std::ranges::any_of(unit_.globals, &Variable::is_set_late)) {
        out_.line("kiln_set_late();");
    }
}

EntryPoint EntryPoints::define_for_cuda(const Function& kernel) {
    const Usage& usage = graph_.usage(kernel);
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    if (usage.range) {
        arguments.push_back(usage.group ? fmt::format("{}.with_sub_groups_of({})", range_parameter,
                                                      sub_group_size_of(kernel))
                                        : range_parameter);
    }
    for (const Variable* const parameter : kernel.parameters) {
        const std::string name = names_.of(*parameter);
        QualifiedType type{.type = parameter->type.type,
                           .is_restrict = parameter->type.is_restrict};
        if (points_into(type, AddressSpace::local)) {
            parameters.push_back("unsigned " + name);
            arguments.push_back(fmt::format("({})({} + {})", names_.type(*type.type),
                                            device_code_.use(device::local_memory), name));
        } else {
            // Nothing may write to constant memory while a kernel runs.
            type.is_restrict = type.is_restrict || points_into(type, AddressSpace::constant);
            parameters.push_back(names_.declare(type, name));
            arguments.push_back(name);
        }
    }
    parameters.push_back(
        fmt::format("const {} {}", device_code_.use(device::range), range_parameter));

    const std::string name = names_.of(kernel);
    const auto [x, y, z] = kernel.required_group;
    out_.locate(kernel.location);
    out_.open(fmt::format("__global__ void {}{}({})",
                          x != 0 ? fmt::format("__launch_bounds__({}) ", x * y * z) : "", name,
                          fmt::join(parameters, ", ")));
    if (!usage.group) {
        out_.line(fmt::format("if ({}({})) return;", device_code_.use(device::is_padding),
                              range_parameter));
    }
    set_late_globals();
    out_.line(fmt::format("user::{}({});", name, fmt::join(arguments, ", ")));
    out_.close();
    return {&kernel, fmt::format("_ZN4user6kernel{}{}E", name.size(), name), usage};
}

EntryPoint EntryPoints::define_for_host(const Function& kernel, const Function* for_group) {
    const Usage& usage = graph_.usage(kernel);
    const std::string symbol = "kiln_entry_" + names_.of(kernel);
    // A debugger should not take this function for a part of the user's kernel.
    out_.detach();
    out_.line(fmt::format("#if KILN_HAS_ENTRY({})", host_entries_++));
    out_.open(fmt::format("KILN_ENTRY void {}(kiln_host::Group& kiln_given)", symbol));
    std::vector<std::string> arguments(usage.range || for_group != nullptr ? 1 : 0,
                                       range_parameter);
    for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
        const QualifiedType& type = kernel.parameters[index]->type;
        arguments.push_back(fmt::format("kiln_argument_{}", index));
        out_.line(
            fmt::format("const auto {} = kiln_given.{}<{}>({});", arguments.back(),
                        points_into(type, AddressSpace::local) ? "local_argument" : "argument",
                        names_.type(*type.type), index));
    }
    const std::string range = device_code_.use(device::range);
    const std::string call =
        fmt::format("user::{}({});", names_.of(for_group != nullptr ? *for_group : kernel),
                    fmt::join(arguments, ", "));
    set_late_globals();
    // The compiler knows that no store of the kernel's can change a copy.
    out_.line(fmt::format("{} kiln_group{{kiln_given, {}{}}};", device_code_.use(device::group),
                          sub_group_size_of(kernel),
                          usage.address_spaces ? ", __builtin_frame_address(0)" : ""));
    if (for_group != nullptr) {
        if (const auto [x, y, z] = kernel.required_group;
            x != 0 && !unit_.language.allows_partial_groups()) {
            out_.line(
                fmt::format("kiln_group.items = {{(int){}UL, (int){}UL, (int){}UL}};", x, y, z));
        }
        out_.line(fmt::format("const {} {}{{&kiln_group}};", range, range_parameter));
        out_.line(call);
    } else {
        out_.line(fmt::format("{}(kiln_given, kiln_group, [&](const {} {}) {{ {} }});",
                              device_code_.use(device::each_unstarted_item), range, range_parameter,
                              call));
    }
    out_.close();
    out_.line("#endif");
    return {&kernel, symbol, usage};
}

} // namespace clc::cpp
