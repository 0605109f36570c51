#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

/// One kind of text or bytes that Kiln parses itself.
struct Target {
    std::string_view name;
    /// Takes any input. It throws if the code under test does what it never should.
    void (*run)(std::string_view input);
    /// Good inputs, to start from.
    std::vector<std::string> (*seeds)();
};

std::span<const Target> source_targets();
std::span<const Target> stored_targets();
std::span<const Target> text_targets();

inline std::vector<Target> all_targets() {
    std::vector<Target> all;
    for (const auto list : {source_targets, stored_targets, text_targets}) {
        all.insert(all.end(), list().begin(), list().end());
    }
    return all;
}

} // namespace fuzz
