#pragma once

#include "opencl/driver/command_queue.hpp"

#include <kiln/plugin/queue.hpp>

#include <mutex>

namespace kiln::opencl {

/// Copies and fills by kernels of Kiln's own, for a driver whose own go wrong far into a buffer.
/// The kernels are compiled at the first use.
class FarMoves {
public:
    /// Whether the bytes reach past 2 GiB.
    static bool is_far(std::size_t offset, std::size_t size) { return offset + size > INT32_MAX; }
    static bool is_far(const plugin::Transfer& transfer);

    void copy(CommandQueue& queue, cl_mem from, cl_mem to, const plugin::Transfer& transfer);
    void fill(CommandQueue& queue, cl_mem to, std::size_t offset, std::size_t size,
              std::span<const std::byte> pattern);

private:
    /// For the context of `buffer`.
    OwnedKernel create_kernel(cl_mem buffer, const std::string& name);

    std::mutex mutex_;
    OwnedProgram program_;
};

} // namespace kiln::opencl
