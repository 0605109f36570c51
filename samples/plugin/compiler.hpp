#pragma once

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace serial {

/// A compiler that runs the program in the option `compiler`, or /usr/bin/cc. Throws a Failure if
/// there is no such file.
std::unique_ptr<kiln::plugin::Compiler> make_compiler(const kiln::plugin::Host& core);

} // namespace serial
