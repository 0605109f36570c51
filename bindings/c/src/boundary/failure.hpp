// No exception may reach C. Each function runs its body through `guarded`, which turns one into a
// status and the thread's last error:
//
//     kiln_status kiln_event_wait(kiln_event event) {
//         return guarded(__func__, [&] { use(event, "event")->wait(); });
//     }
#pragma once

#include <kiln/c/errors.h>
#include <kiln/error_code.hpp>

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace kiln::c {

/// A failure that the C++ API can't have, such as a null pointer or a released handle.
class Failure : public std::runtime_error {
public:
    explicit Failure(const std::string& message, kiln_status status = KILN_ERROR_INVALID_ARGUMENT)
        : std::runtime_error(message), status_(status) {}

    kiln_status status() const noexcept { return status_; }

private:
    kiln_status status_;
};

/// The status for one of the C++ API's codes.
constexpr kiln_status status_of(ErrorCode code) { return static_cast<kiln_status>(code) + 1; }

/// Makes the exception that is being handled this thread's last error, and returns its status.
kiln_status record_failure(const char* function) noexcept;

/// This thread's last error.
const kiln_error& last_error() noexcept;

/// How many calls have failed on this thread.
std::uint64_t failure_count() noexcept;

/// The exception behind this thread's last error; null if there is none.
std::exception_ptr last_exception() noexcept;

/// Runs the body of the C function with that name.
template <class Body> kiln_status guarded(const char* function, const Body& body) noexcept {
    try {
        body();
        return KILN_OK;
    } catch (...) {
        return record_failure(function);
    }
}

} // namespace kiln::c
