// The backend's part of `kiln doctor`.
#pragma once

#include "opencl/driver/api.hpp"

#include <kiln/plugin/backend.hpp>

#include <span>

namespace kiln::opencl {

/// Reports on the drivers that can't be loaded, and on each of `platforms`.
void examine_installation(std::span<const cl_platform_id> platforms, plugin::Findings& findings);

} // namespace kiln::opencl
