#pragma once

#include "opencl/driver/far_moves.hpp"
#include "opencl/driver/queue_numbers.hpp"
#include "opencl/driver/quirks.hpp"
#include "opencl/driver/samplers.hpp"

namespace kiln::opencl {

/// What all objects of one device share.
struct Context {
    explicit Context(cl_device_id id) : device(id), quirks(id) {}

    /// For a new buffer or image.
    cl_mem_flags memory_flags() const {
        return CL_MEM_READ_WRITE | (quirks.aborts_when_full() ? CL_MEM_ALLOC_HOST_PTR : 0);
    }

    cl_device_id device;
    Quirks quirks;
    /// Null until the device is opened.
    OwnedContext handle;
    mutable Samplers samplers;
    mutable FarMoves far_moves;
    mutable QueueNumbers queue_numbers;
};

} // namespace kiln::opencl
