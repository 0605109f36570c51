// The results of `Runtime::examine`, which `kiln doctor` prints.
#pragma once

#include <cstdint>
#include <string>

namespace kiln {

/// How serious a finding is. A `note` is something missing or skipped that does no harm by itself.
enum class Grade : std::uint8_t { ok, note, problem };

/// One fact about Kiln's setup on this machine.
struct Finding {
    Grade grade = Grade::ok;
    /// "plugin", "driver", "toolkit" or "cache".
    std::string topic{};
    /// Which of them: a name, a file or a place that was searched.
    std::string subject{};
    /// What was found.
    std::string detail{};
    /// What to do about it, if anything.
    std::string fix{};
};

} // namespace kiln
