// A program's binary: a shared library for each set of instructions that it was compiled for.
// Bundles hold these bytes, so `choose_library` must keep reading them.
#pragma once

#include "host/driver/instructions.hpp"

#include <map>
#include <string>

namespace kiln::host {

using Libraries = std::map<Instructions, std::string>;

std::string encode_binary(const Libraries& libraries);

/// The library for the most instructions up to `best`. Throws a Failure if there is none, or if it
/// is for another operating system.
std::string choose_library(std::string_view binary, Instructions best);

} // namespace kiln::host
