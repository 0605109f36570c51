#pragma once

#include <cstdint>
#include <string>

namespace kiln {

/// A `note` is something missing or passed over that does no harm by itself.
enum class Grade : std::uint8_t { ok, note, problem };

/// One fact about how Kiln stands on this machine.
struct Finding {
    Grade grade = Grade::ok;
    /// "plugin", "driver", "toolkit" or "cache".
    std::string topic{};
    /// Which of them: a name, a file or a place that was searched.
    std::string subject{};
    std::string detail{};
    /// What to do about it, if anything.
    std::string fix{};
};

} // namespace kiln
