// The header that `kiln wrap` writes. Each program becomes a class that holds its sources and has a
// typed method for each kernel, so that a wrong argument is an error when the application is
// compiled:
//
//     kernel void scale(float a, global float* x)
//     void scale(const Queue& queue, const Range& range, Number<float> a, Pointer<float> x) const
#pragma once

#include "cli/program_types.hpp"

#include <kiln/build_options.hpp>
#include <kiln/snapshot.hpp>

namespace kiln::cli {

struct WrappedProgram {
    std::string class_name;
    /// May be empty.
    std::string name_space;
    const Interface& interface;
    const Snapshot& snapshot;
    /// Only its macros and instances are kept.
    const BuildOptions& options;
};

/// A C++ class with a method for each kernel, after the types that it needs.
std::string wrapper_class(const WrappedProgram& program);

std::string wrapper_header(const std::string& classes);

} // namespace kiln::cli
