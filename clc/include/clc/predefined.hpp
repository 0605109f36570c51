#pragma once

#include <clc/token.hpp>

#include <map>

namespace clc {

/// The constants that OpenCL C 1.2 defines as macros on every device, such as FLT_MAX.
std::map<std::string, std::string> predefined_constants();

/// Puts in the values of those constants, where the preprocessor wasn't given them.
void expand_predefined_constants(Tokens& tokens);

} // namespace clc
