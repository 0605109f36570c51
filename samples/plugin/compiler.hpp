#pragma once

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace host {

/// Throws a Failure if there is no C compiler.
std::unique_ptr<kiln::plugin::Compiler> make_compiler(const kiln::plugin::Host& core);

} // namespace host
