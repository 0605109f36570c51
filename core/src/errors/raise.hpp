// How the library throws. The error code decides the class of the exception.
#pragma once

#include <kiln/error.hpp>
#include <kiln/plugin/status.hpp>

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

namespace kiln::detail {

/// Throws the class of error that belongs to `code`.
[[noreturn]] void throw_error(ErrorCode code, const std::string& message,
                              const std::string& backend = {}, int native_code = 0);

/// Throws a plugin's failure as "`what` failed: cause".
[[noreturn]] void throw_failure(const plugin::Failure& failure, std::string_view what,
                                const std::string& backend);

template <class... Values>
[[noreturn]] void raise(ErrorCode code, fmt::format_string<Values...> format, Values&&... values) {
    throw_error(code, fmt::format(format, std::forward<Values>(values)...));
}

} // namespace kiln::detail
