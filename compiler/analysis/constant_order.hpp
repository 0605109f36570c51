#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// The program's constants, each after those whose address it holds. Throws Error if some hold each
/// other's, which ends the process in NVIDIA's compilers, or that of one that is never defined.
std::vector<const Variable*> constants_in_order(const Unit& unit);

} // namespace clc
