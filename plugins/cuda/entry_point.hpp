#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::cuda {

/// How to find and call a kernel in its module. The core caches it, as text, beside the binary.
struct EntryPoint {
    struct Slot {
        std::size_t offset;
        std::size_t size;
    };

    std::string symbol;
    /// Where each parameter lies in the block that a launch passes.
    std::vector<Slot> slots{};

    std::size_t block_size() const {
        return slots.empty() ? 0 : slots.back().offset + slots.back().size;
    }

    std::string encode() const;
    static EntryPoint decode(std::string_view text);
};

/// Every kernel of a PTX module.
std::vector<EntryPoint> read_entry_points(std::string_view ptx);

} // namespace kiln::cuda
