// MinGW's math library is far outside OpenCL's bounds: its sin(1e22) has the wrong sign, and its
// tgammaf(1e30f) never returns. Windows' own ucrtbase.dll has these functions, but can't be linked
// beside MinGW's C library. So each is a jump through a pointer, which the plugin sets:
//
//     sin: jmp *kiln_math_sin(%rip)
#pragma once

#include "base/libraries/library_image.hpp"

#include <string>

namespace kiln::host {

/// The assembly of those jumps, to link with a program for Windows.
std::string math_jumps();

/// Sets a loaded program's pointers. Throws a Failure or a LibraryError.
void connect_math(const base::LibraryImage& program);

} // namespace kiln::host
