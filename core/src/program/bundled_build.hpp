#pragma once

#include "program/program_state.hpp"

namespace kiln::detail {

/// Whether one of the runtime's bundles has a binary for the device.
bool has_bundled_binary(const DeviceBuilder& builder);

/// Whether one of those binaries is of a program that another backend couldn't build: it is CUDA
/// C++, or its sources are nowhere.
bool has_irreplaceable_binary(const DeviceBuilder& builder);

/// The program from the runtime's bundles, or nothing if it is to be built from its sources. Throws
/// SourceError if they can't serve it, and nothing else can either.
std::optional<Program> build_from_bundles(const BuildRequest& request);

} // namespace kiln::detail
