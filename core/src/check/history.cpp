#include "check/history.hpp"

#include <fmt/core.h>

namespace kiln::detail {
namespace {

std::string doing(const Usage& usage) {
    const char* const verb = usage.writes ? "writes" : "reads";
    return usage.action.empty()
               ? fmt::format("kernel '{}' {}", usage.kernel, verb)
               : fmt::format("{} {} {}", usage.action.starts_with('u') ? "an" : "a", usage.action,
                             verb);
}

CheckFinding conflict(const Usage& earlier, const Usage& later, const char* what) {
    const Usage& named = later.action.empty() ? later : earlier;
    const std::string thing = later.parameter.empty() ? what : "'" + later.parameter + "'";
    const std::string alias = earlier.parameter.empty() ? "" : " as '" + earlier.parameter + "'";
    return {.check = Check::queues,
            .message =
                fmt::format("{} {} on one queue, and {} it{} on another, with no event between",
                            doing(later), thing, doing(earlier), alias),
            .file = named.file,
            .line = named.line,
            .kernel = named.kernel,
            .variable = named.parameter};
}

} // namespace

bool Area::overlaps(const Area& other) const {
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t start = offset + (row * pitch);
        // The first of the other's rows that ends after this one starts.
        const std::size_t first_end = other.offset + other.row_size;
        std::size_t nearest = 0;
        if (start >= first_end) {
            nearest = other.rows == 1 ? 1 : ((start - first_end) / other.pitch) + 1;
        }
        if (nearest < other.rows && other.offset + (nearest * other.pitch) < start + row_size) {
            return true;
        }
    }
    return false;
}

void History::add(Usage usage, Moment moment, const Clock& queue, const Clock& host,
                  std::vector<CheckFinding>& findings) {
    std::erase_if(uses_, [&](const auto& use) {
        const auto& [earlier, when] = use;
        const bool is_repeated = when.queue == moment.queue && earlier.area == usage.area &&
                                 earlier.writes == usage.writes;
        return is_repeated || host.knows(when);
    });
    for (const auto& [earlier, when] : uses_) {
        if ((earlier.writes || usage.writes) && !queue.knows(when) &&
            usage.area.overlaps(earlier.area)) {
            findings.push_back(conflict(earlier, usage, what_));
        }
    }
    uses_.emplace_back(std::move(usage), moment);
}

bool History::has_unfinished_write(const Area& area, const Clock& host) const {
    return std::ranges::any_of(uses_, [&](const auto& use) {
        return use.first.writes && !host.knows(use.second) && area.overlaps(use.first.area);
    });
}

} // namespace kiln::detail
