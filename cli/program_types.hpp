// The command's values and wrappers are all made from the layouts of core/types.
#pragma once

#include "core/types/interface.hpp"

namespace kiln::cli {

using namespace types;

} // namespace kiln::cli
