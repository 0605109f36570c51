// What a program may use with no `#define` of its own.
#pragma once

#include "compiler/preprocess/language_options.hpp"
#include "compiler/preprocess/preprocessor.hpp"

namespace clc {

/// The extensions and the features of OpenCL C 3.0 that a translated program has.
std::vector<std::string> translated_features();

/// The macros of a device with those features.
MacroDefinitions predefined_macros(Standard standard = Standard::cl1_2);

/// The feature tests, such as "__has_attribute(packed)", that hold for Kiln's own front end.
std::set<std::string> predefined_features();

/// Replaces the constants that every device has, such as FLT_MAX, by their values. It is for tokens
/// that were preprocessed without those macros.
void expand_predefined_constants(Tokens& tokens);

} // namespace clc
