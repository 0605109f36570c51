#pragma once

#include <kiln/log.hpp>

#include <fmt/core.h>

#include <utility>

namespace kiln::detail {

/// Passes messages at or above a level to the application's callback, or to stderr.
class Logger {
public:
    Logger(LogLevel level, LogCallback callback) : level_(level), callback_(std::move(callback)) {}

    void write(LogLevel level, std::string_view message) const noexcept;

    template <class... Values>
    void log(LogLevel level, fmt::format_string<Values...> format, Values&&... values) const {
        if (level <= level_) {
            write(level, fmt::format(format, std::forward<Values>(values)...));
        }
    }

    template <class... Values>
    void warn(fmt::format_string<Values...> format, Values&&... values) const {
        log(LogLevel::warning, format, std::forward<Values>(values)...);
    }

private:
    LogLevel level_;
    LogCallback callback_;
};

const char* to_string(LogLevel level);

} // namespace kiln::detail
