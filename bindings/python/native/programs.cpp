// Sources, build options, programs and kernels.
#include "arguments.hpp"
#include "records.hpp"
#include "resolver.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>

#include <cstring>

namespace kiln::python {
namespace {

template <class T> T read_as(const OwnedValue& value) {
    T number{};
    std::memcpy(&number, dynamic::convert(value.borrow(), type_of<T>).data(), sizeof number);
    return number;
}

/// A number as a literal of its type.
std::string literal_of(const OwnedValue& value) {
    switch (value.type.type().kind) {
    case TypeKind::float32:
        return Define(read_as<float>(value)).text();
    case TypeKind::float64:
        return Define(read_as<double>(value)).text();
    case TypeKind::uint32:
        return Define(read_as<std::uint32_t>(value)).text();
    case TypeKind::int64:
        return Define(read_as<std::int64_t>(value)).text();
    case TypeKind::uint64:
        return Define(read_as<std::uint64_t>(value)).text();
    default:
        return Define(read_as<std::int32_t>(value)).text();
    }
}

void bind_build_options(nb::module_& module) {
    nb::class_<BuildOptions>(module, "BuildOptions")
        .def_static("parse", &BuildOptions::parse)
        .def("define", [](BuildOptions& options, const std::string& name,
                          const std::string& text) { options.defines[name] = text; })
        .def("add_resolver",
             [](BuildOptions& options, std::size_t number) {
                 options.resolvers.push_back(python_resolver(number));
             })
        .def_rw("undefines", &BuildOptions::undefines)
        .def_rw("include_roots", &BuildOptions::include_roots)
        .def_rw("raw_options", &BuildOptions::raw_options)
        .def_rw("instantiate", &BuildOptions::instantiate)
        .def_rw("standard", &BuildOptions::standard)
        .def_rw("fast_math", &BuildOptions::fast_math)
        .def_rw("debug", &BuildOptions::debug)
        .def_rw("line_info", &BuildOptions::line_info)
        .def_rw("warnings_as_errors", &BuildOptions::warnings_as_errors)
        .def_rw("single_precision_constants", &BuildOptions::single_precision_constants)
        .def_rw("uniform_groups", &BuildOptions::uniform_groups)
        .def_rw("flush_denormals", &BuildOptions::flush_denormals)
        .def_rw("no_warnings", &BuildOptions::no_warnings);
    module.def("literal", &literal_of);
}

} // namespace

void bind_programs(nb::module_& module) {
    nb::class_<Source>(module, "Source")
        .def(nb::init<std::filesystem::path>())
        .def_static("from_text",
                    [](const nb::bytes& text, std::string name) {
                        return Source::from_text({text.c_str(), text.size()}, std::move(name));
                    })
        .def_static("join", &Source::join)
        .def_static("link", &Source::link);
    bind_build_options(module);
    nb::class_<AnyKernel>(module, "Kernel")
        .def("signature", [](const AnyKernel& own) { return to_python(own.kernel().signature()); })
        .def("max_group_size", [](const AnyKernel& own) { return own.kernel().max_group_size(); })
        .def("local_memory", [](const AnyKernel& own) { return own.kernel().local_memory(); })
        .def("registers", [](const AnyKernel& own) { return own.kernel().registers(); })
        .def("position", &AnyKernel::position)
        .def("type", &AnyKernel::type, Waits());
    nb::class_<Program>(module, "Program")
        .def(
            "kernel",
            [](const Program& program, std::string_view name) { return AnyKernel(program, name); },
            Waits())
        .def("variable", &dynamic::variable, Waits())
        .def("report", [](const Program& program) { return to_python(program.report()); })
        .def("sources_changed", &Program::sources_changed, Waits())
        .def("rebuild", &Program::rebuild, Waits());
}

} // namespace kiln::python
