// Raises each of Kiln's errors as its namesake in ../kiln/errors.py.
#include "records.hpp"

namespace kiln::python {
namespace {

template <class... Details>
void set_error(const char* name, const Error& error, const Details&... details) {
    const nb::object type = nb::module_::import_("kiln.errors").attr(name);
    const nb::object made = type(to_python(error.what()), to_python(error.code()),
                                 to_python(error.backend()), error.native_code(), details...);
    PyErr_SetObject(type.ptr(), made.ptr());
}

} // namespace

void raise_in_python(const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const CompileError& error) {
        set_error("CompileError", error, to_python(error.diagnostics()), to_python(error.log()));
    } catch (const CheckError& error) {
        set_error("CheckError", error, to_python(error.findings()));
    } catch (const ArgumentError& error) {
        set_error("ArgumentError", error);
    } catch (const ConfigError& error) {
        set_error("ConfigError", error);
    } catch (const DeviceError& error) {
        set_error("DeviceError", error);
    } catch (const PluginError& error) {
        set_error("PluginError", error);
    } catch (const SourceError& error) {
        set_error("SourceError", error);
    } catch (const Error& error) {
        set_error("Error", error);
    }
}

void bind_errors() {
    nb::register_exception_translator(
        [](const std::exception_ptr& thrown, void* /*payload*/) { raise_in_python(thrown); });
}

} // namespace kiln::python
