#pragma once

#include "compiler/preprocess/language_options.hpp"
#include "compiler/preprocess/token.hpp"
#include "opencl/driver/api.hpp"

#include <kiln/plugin/compiler.hpp>

namespace kiln::opencl {

/// Adds an error for each feature that the program uses and the device lacks, at its first use. It
/// is for a build that has failed, since a driver's own message seldom names the feature.
void report_missing_features(clc::Tokens tokens, const clc::LanguageOptions& language,
                             cl_device_id device, plugin::CompileOutput& output);

} // namespace kiln::opencl
