#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::cuda {

struct PtxVariable {
    std::string symbol;
    /// As it is written; empty if there is none.
    std::string_view initializer;
};

/// The variables that a PTX module defines in global or constant memory.
std::vector<PtxVariable> read_variables(std::string_view ptx);

} // namespace kiln::cuda
