#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace kiln {

/// How much to log. Each level includes the ones before it.
enum class LogLevel : std::uint8_t { off, error, warning, info, debug };

/// Receives one message, without a trailing newline. May be called from any thread.
using LogCallback = std::function<void(LogLevel, std::string_view)>;

} // namespace kiln
