#pragma once

#include <cstddef>
#include <cstdint>

namespace kiln {

/// A device's memory pool. Sizes are in bytes.
struct PoolStats {
    /// In live buffers and images.
    std::size_t in_use = 0;
    /// Released, and kept for new buffers; at most `limit`.
    std::size_t kept = 0;
    std::size_t limit = 0;
    /// The allocations that were served from what is kept, and those that went to the driver.
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;
};

} // namespace kiln
