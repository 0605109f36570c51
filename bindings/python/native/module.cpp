#include "module.hpp"

NB_MODULE(_native, module) {
    using namespace kiln::python;
    // A daemon thread or another package's cache may hold Kiln's objects at exit, and do no harm.
    nb::set_leak_warnings(
        nb::cast<bool>(nb::module_::import_("sys").attr("flags").attr("dev_mode")));
    bind_errors();
    bind_types(module);
    bind_programs(module);
    bind_queues(module);
    bind_shortcut(module);
    bind_runtime(module);
    bind_exchange(module);
    bind_algorithms(module);
    bind_tuner(module);
}
