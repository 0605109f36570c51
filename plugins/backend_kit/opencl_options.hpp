#pragma once

#include "compiler/preprocess/language_options.hpp"

#include <kiln/plugin/compiler.hpp>

#include <vector>

namespace kiln::kit {

/// The request, with OpenCL's own options among the raw ones, such as -cl-std=CL2.0, moved into its
/// members. It keeps the other raw options in `rest`. One for CUDA C++ stays as it is.
plugin::CompileRequest with_opencl_options(plugin::CompileRequest request,
                                           std::vector<std::string>& rest);

clc::LanguageOptions language_options_of(const plugin::CompileRequest& request);

} // namespace kiln::kit
