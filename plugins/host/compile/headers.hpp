// The headers that the host backend has for programs. Those in headers/kiln give a C++ compiler
// what NVIDIA's have built in, and the others stand in for the CUDA toolkit's.
#pragma once

#include <kiln/plugin/compiler.hpp>

#include <map>

namespace kiln::host {

/// Whether CUDA C++ may include it: it is one of Kiln's, or of the standard library.
bool has_header(std::string_view name);

/// Each header of Kiln's that the program may need: its name, and its text.
std::map<std::string, std::string> headers_for(const plugin::Sources& sources);

} // namespace kiln::host
