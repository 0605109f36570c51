#pragma once

#include "opencl/driver/api.hpp"

#include <kiln/signature.hpp>

#include <span>
#include <vector>

namespace kiln::opencl {

/// The kernels that the driver built.
std::vector<std::string> kernel_names(cl_program program);

/// The signature of each kernel in `names`. It is the one in `parsed` where that agrees
/// with the driver, and otherwise as much as the driver can tell.
std::vector<Signature> confirm_signatures(cl_program program, std::span<const std::string> names,
                                          std::vector<Signature> parsed);

} // namespace kiln::opencl
