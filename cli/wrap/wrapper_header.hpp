#pragma once

#include "compiler/tree/tree.hpp"

#include <kiln/build_options.hpp>
#include <kiln/snapshot.hpp>

namespace kiln::cli {

struct WrappedProgram {
    std::string class_name;
    const clc::Unit& unit;
    const Snapshot& snapshot;
    /// Only its macros are kept.
    const BuildOptions& options;
};

/// A C++ class with a method for each kernel.
std::string wrapper_class(const WrappedProgram& program);

/// `name_space` may be empty.
std::string wrapper_header(const std::string& classes, const std::string& name_space);

} // namespace kiln::cli
