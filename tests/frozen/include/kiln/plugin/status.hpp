#pragma once

#include <kiln/error_code.hpp>

#include <cstddef>
#include <exception>
#include <memory>
#include <new>
#include <string>
#include <utility>

namespace kiln::plugin {

/// What went wrong inside a plugin. A plugin may throw one internally, for `guard` to catch.
/// Either side may destroy one, so this struct never grows.
struct Failure {
    std::size_t struct_size = sizeof(Failure);
    ErrorCode code = ErrorCode::driver_failure;
    /// The driver's or compiler's own error number.
    int native_code = 0;
    /// The cause alone: the core adds what was being done, and on which device.
    std::string message{};
};

/// The result of a call across the interface. No exception may cross it.
class [[nodiscard]] Status {
public:
    /// Success.
    Status() = default;
    Status(Failure failure) : failure_(std::make_unique<Failure>(std::move(failure))) {}

    bool ok() const noexcept { return failure_ == nullptr; }
    /// Only valid if not `ok()`.
    const Failure& failure() const noexcept { return *failure_; }

private:
    std::unique_ptr<Failure> failure_;
};

/// Throws a Failure, for an enclosing `guard`.
[[noreturn]] inline void fail(ErrorCode code, std::string message, int native_code = 0) {
    throw Failure{.code = code, .native_code = native_code, .message = std::move(message)};
}

/// Runs `work`, and turns whatever it throws into a Status.
template <class Work> Status guard(const Work& work) noexcept {
    try {
        work();
        return {};
    } catch (Failure& failure) {
        return std::move(failure);
    } catch (const std::bad_alloc&) {
        return Failure{.code = ErrorCode::out_of_memory, .message = "out of memory"};
    } catch (const std::exception& error) {
        return Failure{.code = ErrorCode::plugin_failure, .message = error.what()};
    } catch (...) {
        return Failure{.code = ErrorCode::plugin_failure, .message = "unknown exception"};
    }
}

} // namespace kiln::plugin
