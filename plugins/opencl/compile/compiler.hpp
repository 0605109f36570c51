// Compiling OpenCL C. The driver builds the program, but says too little of its kernels'
// parameters: for `global real* x` it gives only the name "real". So Kiln's front end reads the
// program too, with the driver's macros, and its signatures are used where they agree with the
// driver's.
#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/device_workers.hpp>
#include <kiln/plugin/host.hpp>
#include <kiln/plugin/program.hpp>

#include <functional>

namespace kiln::opencl {

/// An OpenCL compile gives a program that is ready to run. This wraps it for the core, given the
/// options that it was built with.
using MakeProgram = std::function<std::unique_ptr<plugin::Program>(OwnedProgram, std::string)>;

/// The driver's own compiler. Throws a Failure if the device has none.
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& host, const Context& context,
                                                MakeProgram make_program,
                                                plugin::DeviceWorkersRecord workers);

} // namespace kiln::opencl
