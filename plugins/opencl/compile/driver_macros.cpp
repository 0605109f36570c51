#include "opencl/compile/driver_macros.hpp"

#include "backend_kit/preprocess.hpp"
#include "base/text/words.hpp"
#include "opencl/compile/driver_signatures.hpp"

#include <fmt/core.h>

#include <array>

namespace kiln::opencl {
namespace {

/// Whenever the driver has to be asked, it is asked about these too, so that it seldom has to be
/// asked twice.
constexpr auto usual_macros = std::to_array<std::string_view>(
    {"__OPENCL_VERSION__", "__OPENCL_C_VERSION__", "CL_VERSION_1_0", "CL_VERSION_1_1",
     "CL_VERSION_1_2", "CL_VERSION_2_0", "__IMAGE_SUPPORT__", "__ENDIAN_LITTLE__", "cl_khr_fp64",
     "cl_khr_fp16", "M_PI", "M_PI_F", "NULL"});

/// Whether `name` is a test such as "__has_builtin(x)", and not the name of a macro.
bool is_feature_test(std::string_view name) { return name.ends_with(')'); }

/// Lines that leave `text` in the program if the driver has `name`.
std::string if_driver_has(std::string_view name, std::string_view text) {
    if (!is_feature_test(name)) {
        return fmt::format("#ifdef {}\n{}\n#endif\n", name, text);
    }
    return fmt::format("#ifdef {}\n#if {}\n{}\n#endif\n#endif\n", name.substr(0, name.find('(')),
                       name, text);
}

/// Lines that leave `text` in the program if the driver has any of `names`.
std::string if_driver_has_any(const std::set<std::string>& names, std::string_view text) {
    std::string lines;
    for (const std::string& name : names) {
        lines += if_driver_has(name, "#define KILN_DRIVER_HAS_ONE");
    }
    return lines + if_driver_has("KILN_DRIVER_HAS_ONE", text);
}

/// A program whose kernel writes a line "name\t(value)" for each name that the driver has. If that
/// is none of `names`, it has no kernel.
std::string program_that_lists_macros(const std::set<std::string>& names) {
    std::set<std::string> all = names;
    all.insert(usual_macros.begin(), usual_macros.end());
    std::string text = "#define KILN_QUOTE(x) #x\n"
                       "#define KILN_LINE(name, value) #name \"\\t\" KILN_QUOTE(value) \"\\n\"\n"
                       "__constant char kiln_text[] = \"\"\n";
    for (const std::string& name : all) {
        text += if_driver_has(
            name, fmt::format("KILN_LINE({}, ({}))", name, is_feature_test(name) ? "1" : name));
    }
    return text + ";\n" + if_driver_has_any(names, "") +
#include "driver_macros.cl.inc"
        ;
}

std::string run_listing_kernel(const Context& context, cl_program program) {
    constexpr std::size_t room = 65'536;
    const std::string name(DriverMacros::check_kernel);
    const auto kernel =
        create<OwnedKernel>(clCreateKernel, "clCreateKernel", program, name.c_str());
    const auto queue =
        create<OwnedQueue>(clCreateCommandQueue, "clCreateCommandQueue", context.handle.get(),
                           context.device, cl_command_queue_properties{0});
    const auto buffer = create<OwnedMemory>(clCreateBuffer, "clCreateBuffer", context.handle.get(),
                                            cl_mem_flags{CL_MEM_WRITE_ONLY}, room, nullptr);
    const cl_mem out = buffer.get(); // NOLINT(misc-misplaced-const)
    check(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), static_cast<const void*>(&out)),
          "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &room, nullptr, 0, nullptr,
                                 nullptr),
          "clEnqueueNDRangeKernel");
    std::string text(room, '\0');
    check(clEnqueueReadBuffer(queue.get(), out, CL_TRUE, 0, room, text.data(), 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
    if (text.back() != '\0') {
        plugin::fail(ErrorCode::plugin_failure, "the driver's macros are too long");
    }
    return text.substr(0, text.find('\0'));
}

} // namespace

DriverMacros::DriverMacros(const plugin::Host& host, const Context& context,
                           const std::string& identity, std::string options)
    : host_(host), context_(context), options_(std::move(options)),
      key_(fmt::format("values of the macros of {}\n{}", identity, options_)) {
    learn(host_.recall(key_).value_or(""));
}

clc::Preprocessed DriverMacros::preprocess(const plugin::Sources& sources) const {
    clc::MacroDefinitions macros;
    std::set<std::string> features;
    for (const auto& [name, value] : known_) {
        if (is_feature_test(name)) {
            features.insert(name);
        } else {
            macros.emplace(name, value);
        }
    }
    return kit::preprocess(sources, std::move(macros), std::move(features));
}

std::optional<clc::Preprocessed>
DriverMacros::preprocess_exactly(const plugin::Sources& sources) try {
    // Each answer may open a branch that tests further names.
    std::set<std::string> asked;
    while (true) {
        clc::Preprocessed source = preprocess(sources);
        std::set<std::string> unasked;
        std::ranges::set_difference(source.assumed_undefined, asked,
                                    std::inserter(unasked, unasked.end()));
        if (unasked.empty() || !learn(ask_driver(unasked))) {
            return source;
        }
        asked.merge(unasked);
        remember();
    }
} catch (const plugin::Failure& failure) {
    host_.log(LogLevel::info, "can't learn the driver's macros: " + failure.message);
    return std::nullopt;
}

void DriverMacros::ask_about(std::set<std::string> names) {
    std::erase_if(names, [&](const std::string& name) { return known_.contains(name); });
    if (!names.empty() && learn(ask_driver(names))) {
        remember();
    }
}

void DriverMacros::remember() const {
    std::string lines;
    for (const auto& [name, value] : known_) {
        lines += fmt::format("{}\t({})\n", name, value);
    }
    host_.remember(key_, lines);
}

std::string DriverMacros::check_for(const std::set<std::string>& names) {
    // NVIDIA's driver needs the parameter; see Quirks::failed_for_argument_info.
    return names.empty() ? ""
                         : if_driver_has_any(names, fmt::format("__kernel void {}(int __kiln) {{}}",
                                                                check_kernel));
}

std::string DriverMacros::ask_driver(const std::set<std::string>& names) const {
    const std::string text = program_that_lists_macros(names);
    const char* start = text.c_str();
    const auto program =
        create<OwnedProgram>(clCreateProgramWithSource, "clCreateProgramWithSource",
                             context_.handle.get(), 1U, &start, nullptr);
    check(clBuildProgram(program.get(), 1, &context_.device, options_.c_str(), nullptr, nullptr),
          "clBuildProgram");
    return kernel_names(program.get()).empty() ? "" : run_listing_kernel(context_, program.get());
}

/// Takes lines "name\t(value)". Returns whether any was not known before.
bool DriverMacros::learn(std::string_view lines) {
    const std::size_t known_before = known_.size();
    for (const std::string_view line : base::split(lines, '\n')) {
        if (const std::size_t tab = line.find("\t("); tab != base::npos) {
            known_.emplace(line.substr(0, tab), line.substr(tab + 2, line.size() - tab - 3));
        }
    }
    return known_.size() > known_before;
}

} // namespace kiln::opencl
