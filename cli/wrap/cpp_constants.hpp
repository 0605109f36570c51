#pragma once

#include "cli/wrap/cpp_types.hpp"

namespace kiln::cli {

/// The lines of a wrapper's class for the program's typedefs and constants, whose names it claims
/// in `scope`. An application that includes the kernels' header has their macros too, so each
/// constant and enumerator gets a second name, which ends in an underscore.
std::string constants_and_aliases(const Interface& interface, const CppTypes& types,
                                  CppNames& scope);

} // namespace kiln::cli
