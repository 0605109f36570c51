#include "errors/logger.hpp"

#include <array>
#include <cstdio>

namespace kiln::detail {

const char* to_string(LogLevel level) {
    constexpr std::array names{"off", "error", "warning", "info", "debug"};
    return names.at(static_cast<std::size_t>(level));
}

void Logger::write(LogLevel level, std::string_view message) const noexcept {
    if (level > level_) {
        return;
    }
    try {
        if (callback_) {
            callback_(level, message);
        } else {
            fmt::print(stderr, "kiln: {}: {}\n", to_string(level), message);
            // Windows buffers it, unless it is a console.
            static_cast<void>(std::fflush(stderr));
        }
    } catch (...) { // NOLINT(bugprone-empty-catch): a failure to log must not fail the work
    }
}

} // namespace kiln::detail
