#pragma once

#include "compile/build.hpp"

#include <kiln/program.hpp>

namespace kiln::detail {

/// What to build, and where.
struct BuildRequest {
    std::shared_ptr<DeviceState> device;
    Source source;
    BuildOptions options;
};

struct ProgramState {
    BuildRequest request;
    std::string name;
    Fingerprint fingerprint;
    BuildReport report;
    std::shared_ptr<LoadedProgram> loaded;
};

/// Runs `build`, which must have been made from `request`.
Program make_program(Build& build, BuildRequest request);
Program make_program(BuildRequest request);

} // namespace kiln::detail
