#pragma once

#include "cuda/compile/toolkit/machine.hpp"

#include <functional>

namespace kiln::cuda {

/// Somewhere that toolkits may be.
struct Place {
    std::string name;
    /// Called only when the search gets this far.
    std::function<std::vector<std::string>()> folders;
    /// It is a variable that names a toolkit, so finding none there deserves a warning.
    bool is_promised = false;
};

/// In the order in which they are searched. They refer to `machine`.
std::vector<Place> usual_places(const Machine& machine);

} // namespace kiln::cuda
