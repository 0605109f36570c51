#pragma once

#include "cuda/compile/toolkit/architecture.hpp"
#include "cuda/compile/toolkit/search.hpp"

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::cuda {

/// What the configuration asks of a toolkit, and the hardware if it is given.
ToolkitNeeds toolkit_needs(const plugin::Host& host, std::optional<int> architecture,
                           std::optional<int> driver_version);

/// Finds a toolkit, but loads nothing of it. With a `driver_version` the code is for a GPU that is
/// there, so it may be for an older architecture. Throws a Failure.
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host,
                                                const Architecture& architecture,
                                                std::optional<int> driver_version);

/// For an architecture's name. A worker adds the driver's version: "sm_90@13000".
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host, std::string_view target);

} // namespace kiln::cuda
