// The interface of a program in OpenCL C, as Kiln's own front end reads it.
#pragma once

#include "core/types/interface.hpp"
#include "core/types/macros.hpp"

#include <kiln/diagnostic.hpp>

namespace kiln::types {

struct OpenClProgram {
    /// It has no constants yet. It has the kernels even if there are errors in their bodies.
    Interface interface;
    std::vector<Diagnostic> errors;
};

/// `text` is preprocessed. `standard` is as in BuildOptions.
OpenClProgram read_opencl_program(const std::string& text, std::string_view standard);

/// Those of `macros` that are a constant number, vector or string at the end of `text`.
std::vector<Interface::Constant> opencl_constants(const std::string& text,
                                                  std::span<const ExpandedMacro> macros);

} // namespace kiln::types
