#pragma once

#include <clc/token.hpp>

#include <map>

namespace clc {

/// The constants that OpenCL C 1.2 defines as macros on every device, such as FLT_MAX.
std::map<std::string, std::string> predefined_constants();

/// Those, and the macros of an OpenCL 1.2 device with doubles, images and all the atomics.
std::map<std::string, std::string> predefined_macros();

/// Puts in the values of those constants, where the preprocessor wasn't given them.
void expand_predefined_constants(Tokens& tokens);

} // namespace clc
