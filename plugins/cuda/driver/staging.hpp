// Fast copies of large blocks of ordinary host memory. The GPU can only reach pinned memory, so
// such a copy is staged: it passes through a pinned buffer, a chunk at a time. The driver does that
// on one thread, at a fraction of the bus's rate. This does it on several, each with two buffers:
//
//     buffer 0:   memcpy chunk 0 | on the bus     | memcpy chunk 2 | ...
//     buffer 1:                  | memcpy chunk 1 | on the bus     | ...
#pragma once

#include "cuda/driver/context.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace kiln::cuda {

/// The context must be current, and all work that comes before a copy must have finished.
class Staging {
public:
    explicit Staging(const Context& context);
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging();

    /// Whether the driver's own copy would be slower.
    bool suits(const void* host, std::size_t size) const;

    /// Both return when the copy is complete, or give false at once if no memory can be pinned.
    bool write(const std::byte* from, CUdeviceptr to, std::size_t size);
    bool read(CUdeviceptr from, std::byte* to, std::size_t size);

private:
    class Lane;
    class Chunks;

    /// Runs `work` on as many threads as `size` bytes are worth. False if no memory can be pinned.
    bool share_out(std::size_t size, const std::function<void(Lane&, Chunks&)>& work);

    const Context& context_;
    std::size_t max_lanes_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Lane>> lanes_;
};

} // namespace kiln::cuda
