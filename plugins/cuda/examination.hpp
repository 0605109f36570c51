// The backend's part of `kiln doctor`.
#pragma once

#include <kiln/plugin/backend.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::cuda {

/// Reports on the driver, and on the search for a toolkit. `architecture` is that of the first GPU.
void examine_installation(const plugin::Host& host, std::optional<int> architecture,
                          plugin::Findings& findings);

} // namespace kiln::cuda
