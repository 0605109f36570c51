#pragma once

#include "opencl/api.hpp"

#include <kiln/signature.hpp>

#include <vector>

namespace kiln::opencl {

/// The signature of each kernel that the driver built. It is the one in `parsed` where that agrees
/// with the driver, and otherwise as much as the driver can tell.
std::vector<Signature> confirm_signatures(cl_program program, std::vector<Signature> parsed);

} // namespace kiln::opencl
