#pragma once

#include "base/libraries/library.hpp"

#include <string>

namespace kiln::cuda {

/// Opens one of NVIDIA's libraries. Throws a Failure, which is `unavailable` if the library isn't
/// there, and else has the loader's reason.
base::Library open_library(const std::string& name);

} // namespace kiln::cuda
