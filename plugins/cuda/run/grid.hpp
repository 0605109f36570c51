#pragma once

#include "cuda/compile/entry_point.hpp"

#include <cudaTypedefs.h>

#include <vector>

namespace kiln::cuda {

/// One call of cuLaunchKernel, recorded with a copy of its arguments to become a node of a graph. A
/// large launch takes several.
class Grid {
public:
    /// `block` holds the arguments, as `entry` lays them out.
    Grid(CUfunction function, const CUlaunchConfig& shape, const EntryPoint& entry,
         const std::byte* block)
        : block_(block, block + entry.block_size()),
          parameters_{function,        shape.gridDimX,  shape.gridDimY,  shape.gridDimZ,
                      shape.blockDimX, shape.blockDimY, shape.blockDimZ, shape.sharedMemBytes,
                      nullptr,         nullptr} {
        for (const EntryPoint::Slot& slot : entry.slots) {
            arguments_.push_back(block_.data() + slot.offset);
        }
    }
    Grid(Grid&&) = default;
    Grid& operator=(Grid&&) = default;

    const CUDA_KERNEL_NODE_PARAMS_v1& parameters() {
        parameters_.kernelParams = arguments_.data();
        return parameters_;
    }

private:
    std::vector<std::byte> block_;
    std::vector<void*> arguments_;
    CUDA_KERNEL_NODE_PARAMS_v1 parameters_;
};

} // namespace kiln::cuda
