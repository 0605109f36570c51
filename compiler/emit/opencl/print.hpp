// Prints a tree as OpenCL C again, for a driver to compile what the passes have made of it. The
// text has no macros, typedefs or enums, and spells out every conversion:
//
//     real y = x * 2;      becomes      float4 y = x * (float4)((float)2);
#pragma once

#include "compiler/tree/tree.hpp"

namespace clc::opencl {

/// Takes a program that has been through `run_passes`. Its kernels keep their names and their
/// parameters, and `#line` marks tie the text to the user's source. Throws Error.
std::string print(const Tokens& tokens, const Unit& unit);

} // namespace clc::opencl
