#pragma once

#include "cuda/compile/toolkit/architecture.hpp"
#include "cuda/compile/toolkit/search.hpp"

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::cuda {

/// What a toolkit must be good for: the configuration's wishes, and the GPU and driver if there are
/// any.
ToolkitNeeds toolkit_needs(const plugin::Host& host, std::optional<int> architecture,
                           std::optional<int> driver_version);

/// Finds a toolkit, but loads nothing of it yet. With a `driver_version`, the code is for a GPU of
/// this machine, and may be compiled for an older architecture if the toolkit doesn't know that
/// one. Throws a Failure.
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host,
                                                const Architecture& architecture,
                                                std::optional<int> driver_version);

/// The same for a name such as "sm_90". For a worker process, the driver's version follows:
/// "sm_90@13000".
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host, std::string_view target);

} // namespace kiln::cuda
