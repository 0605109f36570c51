#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::opencl {

/// The driver's own compiler. Throws a Failure if the device has none.
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host, const Context& context);

} // namespace kiln::opencl
