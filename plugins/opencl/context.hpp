#pragma once

#include "opencl/far_moves.hpp"
#include "opencl/quirks.hpp"
#include "opencl/samplers.hpp"

namespace kiln::opencl {

/// What all objects of one device share.
struct Context {
    explicit Context(cl_device_id id) : device(id), quirks(id) {}

    cl_device_id device;
    Quirks quirks;
    /// Null until the device is opened.
    OwnedContext handle;
    mutable Samplers samplers;
    mutable FarMoves far_moves;
};

} // namespace kiln::opencl
