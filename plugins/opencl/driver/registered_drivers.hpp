#pragma once

#include <string>
#include <vector>

namespace kiln::opencl {

/// A driver that the ICD loader is told of.
struct RegisteredDriver {
    std::string library;
    /// The file or the variable that names it.
    std::string named_in;
    /// Why it can't be loaded; empty if it can.
    std::string failure;
};

/// Tries to load each. The ICD loader itself passes over a broken driver in silence.
std::vector<RegisteredDriver> try_registered_drivers();

} // namespace kiln::opencl
