// What a program may use with no `#define` of its own.
#pragma once

#include "compiler/preprocess/preprocessor.hpp"

namespace clc {

/// The macros of an OpenCL 1.2 device with doubles, images and all the atomics.
MacroDefinitions predefined_macros();

/// The questions such as "__has_attribute(packed)" to which Kiln's own front end says yes.
std::set<std::string> predefined_features();

/// Puts in the values of the constants that every device has, such as FLT_MAX, where the
/// preprocessor wasn't given them.
void expand_predefined_constants(Tokens& tokens);

} // namespace clc
