// kiln._native gives the package in ../kiln the C++ API, nearly one to one. What has to do with
// NumPy, and all that users see, is written there. ../kiln/_native.pyi lists what is bound here.
#pragma once

#include <kiln/dynamic.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <thread>

namespace kiln::python {

namespace nb = nanobind;
using dynamic::AnyBuffer;
using dynamic::AnyKernel;
using dynamic::DataType;

void bind_errors();
void bind_runtime(nb::module_& module);
void bind_programs(nb::module_& module);
void bind_types(nb::module_& module);
void bind_queues(nb::module_& module);
void bind_shortcut(nb::module_& module);
void bind_exchange(nb::module_& module);
void bind_algorithms(nb::module_& module);
void bind_tuner(nb::module_& module);

/// Sets Python's exception from a kiln::Error. It throws any other again.
void raise_in_python(const std::exception_ptr& thrown);

/// Lets other Python threads run while it lives. Every call that may wait or compile has one.
class WithoutGil {
public:
    WithoutGil() : state_(PyEval_SaveThread()) {}
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil() {
        try {
            PyEval_RestoreThread(state_);
        } catch (...) {
            // At exit, Python before 3.14 ends a daemon thread here by unwinding it. That would
            // abort the process, so the thread waits for the end instead, as it does from 3.14 on.
            for (;;) {
                std::this_thread::sleep_for(std::chrono::hours(1));
            }
        }
    }

private:
    PyThreadState* state_;
};
using Waits = nb::call_guard<WithoutGil>;

template <class Work> auto without_gil(const Work& work) {
    const WithoutGil released;
    return work();
}

[[noreturn]] inline void refuse(const std::string& message) {
    throw ArgumentError(ErrorCode::invalid_argument, message);
}

/// From None, an integer, or a tuple or list of up to three. `name` is for the ArgumentError.
Extent extent_of(nb::handle counts, const char* name);

} // namespace kiln::python
