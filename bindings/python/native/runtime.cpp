// The runtime and its devices.
#include "records.hpp"
#include "resolver.hpp"

#include <nanobind/stl/filesystem.h>

namespace kiln::python {
namespace {

using Path = std::filesystem::path;

Runtime make_runtime(const std::optional<Path>& file, const std::optional<std::string>& json,
                     const std::optional<std::string>& checks) {
    const auto read_config = [&] {
        if (json) {
            return Config::parse(*json, std::filesystem::current_path());
        }
        return file ? Config::load(*file) : Config();
    };
    Config config = read_config();
    config.check = checks ? Checks::parse(*checks) : config.check;
    return Runtime(config);
}

} // namespace

void bind_runtime(nb::module_& module) {
    module.def("version", &version);
    nb::class_<Device>(module, "Device")
        .def("info", [](const Device& device) { return to_python(device.info()); })
        .def("build", &Device::build, Waits())
        .def(
            "build_in_worker",
            [](const Device& device, const Source& source, const BuildOptions& options) {
                return device.build_async(source, options).get();
            },
            Waits())
        .def(
            "load",
            [](const Device& device, const Path& file) { return device.load(Bundle::read(file)); },
            Waits())
        .def("queue", &Device::queue, Waits())
        .def("create_queue", &Device::create_queue, Waits())
        .def("create_graph", &Device::create_graph, Waits())
        .def("pool_stats",
             [](const Device& device) {
                 const PoolStats stats = device.pool_stats();
                 return nb::make_tuple(stats.in_use, stats.kept, stats.limit, stats.hits,
                                       stats.misses);
             })
        .def("trim", &Device::trim, Waits());
    nb::class_<Runtime>(module, "Runtime")
        .def_static("create", &make_runtime, nb::arg().none(), nb::arg().none(), nb::arg().none(),
                    Waits())
        .def("device", nb::overload_cast<>(&Runtime::device, nb::const_), Waits())
        .def("device", nb::overload_cast<std::string_view>(&Runtime::device, nb::const_), Waits())
        .def("devices", &Runtime::devices, Waits())
        .def("absent_backends",
             [](const Runtime& runtime) {
                 return to_python(without_gil([&] { return runtime.absent_backends(); }));
             })
        .def("examine",
             [](const Runtime& runtime) {
                 return to_python(without_gil([&] { return runtime.examine(); }));
             })
        .def(
            "add_resolver",
            [](const Runtime& runtime, std::size_t number) {
                runtime.add_resolver(python_resolver(number));
            },
            Waits())
        .def(
            "add_bundle",
            [](const Runtime& runtime, const Path& file) {
                runtime.add_bundle(Bundle::read(file));
            },
            Waits());
}

} // namespace kiln::python
