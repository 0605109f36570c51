#pragma once

#include "cuda/driver/context.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace kiln::cuda {

/// Moves large blocks of ordinary host memory. The driver stages them on one thread, at a fraction
/// of the bus's rate; this does so on several, each with two pinned chunks.
///
/// The context must be current, and the work that a copy follows must be done.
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

    bool share_out(std::size_t size, const std::function<void(Lane&, Chunks&)>& work);

    const Context& context_;
    std::size_t max_lanes_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Lane>> lanes_;
};

} // namespace kiln::cuda
