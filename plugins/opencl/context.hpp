#pragma once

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
};

} // namespace kiln::opencl
