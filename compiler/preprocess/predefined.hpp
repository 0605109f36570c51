// What a program may use with no `#define` of its own.
#pragma once

#include "compiler/preprocess/preprocessor.hpp"

namespace clc {

/// The macros of an OpenCL 1.2 device with doubles, images and all the atomics.
MacroDefinitions predefined_macros();

/// The feature tests, such as "__has_attribute(packed)", that hold for Kiln's own front end.
std::set<std::string> predefined_features();

/// Replaces the constants that every device has, such as FLT_MAX, by their values. It is for tokens
/// that were preprocessed without those macros.
void expand_predefined_constants(Tokens& tokens);

} // namespace clc
