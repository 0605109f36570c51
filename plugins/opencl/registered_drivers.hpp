#pragma once

#include <kiln/plugin/backend.hpp>

namespace kiln::opencl {

/// Reports each driver that is registered with the ICD loader but can't be loaded. The loader
/// itself passes over those in silence.
void report_broken_drivers(plugin::Findings& findings);

} // namespace kiln::opencl
