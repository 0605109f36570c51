// How a built program is stored in the cache and in bundles. A driver may compile its binary
// further when that is loaded, and needs the build options again then. So they come first:
//
//     Kiln's OpenCL options: -cl-fast-relaxed-math<NUL><the driver's binary>
#pragma once

#include "opencl/driver/api.hpp"

#include <string_view>

namespace kiln::opencl {

/// The parts of a stored binary. They point into it.
struct Binary {
    std::string_view options;
    std::string_view of_driver;
};

/// Asks the driver for the binary of a program that was built with `options`. Throws a Failure.
std::string encode_binary(cl_program program, const std::string& options);
/// Also takes a driver's binary by itself, as older bundles have it.
Binary decode_binary(std::string_view stored);

} // namespace kiln::opencl
