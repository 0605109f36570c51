#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/compiler.hpp>

namespace kiln::opencl {

/// The outcome of clBuildProgram.
struct DriverBuild {
    OwnedProgram program;
    cl_int result = CL_SUCCESS;
    /// With the user's own files and lines, whichever driver wrote it.
    std::string log;
    /// What the program's binary must be loaded with.
    std::string options;
};

/// Has the driver build `prefix` followed by the sources. An error in the program is reported in
/// the result; any other throws a Failure.
DriverBuild build_with_driver(const Context& context, plugin::Sources& sources,
                              const std::string& prefix, const std::string& options);

} // namespace kiln::opencl
