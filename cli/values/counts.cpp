#include "cli/values/counts.hpp"

#include "cli/usage_error.hpp"

#include <fmt/core.h>

#include <charconv>

namespace kiln::cli {

std::vector<std::string_view> split_at_commas(std::string_view text) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size(); start += pieces.back().size() + 1) {
        pieces.push_back(text.substr(start, text.find(',', start) - start));
    }
    return pieces;
}

std::size_t parse_count(std::string_view text) {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw UsageError(fmt::format("'{}' is not a count", text));
    }
    return count;
}

Extent parse_extent(const char* option, std::string_view text) {
    std::vector<std::size_t> counts;
    try {
        for (const std::string_view piece : split_at_commas(text)) {
            counts.push_back(parse_count(piece));
        }
    } catch (const UsageError&) {
        counts.clear();
    }
    switch (counts.size()) {
    case 1:
        return {counts[0]};
    case 2:
        return {counts[0], counts[1]};
    case 3:
        return {counts[0], counts[1], counts[2]};
    default:
        throw UsageError(fmt::format("{} takes X, X,Y or X,Y,Z, but got '{}'", option, text));
    }
}

} // namespace kiln::cli
