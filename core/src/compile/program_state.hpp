#pragma once

#include "compile/instances.hpp"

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
    /// Null for a language that has no templates.
    std::unique_ptr<Instances> instances;
    /// Set if `build` took it from a bundle. Its fingerprint then has the digest of the contents
    /// alone.
    std::optional<Language> bundled_language{};
};

/// Runs `build`, which must have been made from `request`. It may take the build if that succeeds.
Program make_program(std::unique_ptr<Build>& build, BuildRequest request);
Program compile_program(BuildRequest request, bool in_worker = false);
/// From a bundle if one has it.
Program make_program(BuildRequest request, bool in_worker = false);

} // namespace kiln::detail
