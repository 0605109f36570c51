// Writes OpenCL's printf in terms of CUDA's, which has no vectors and takes only 32 values. The
// format string is rewritten here, and a lambda passes the lanes one by one. In outline:
//
//     printf("%v2d", v)      becomes      [](int2 a1) { ::printf("%d,%d", a1.s[0], a1.s[1]); }(v)
#pragma once

#include "compiler/emit/cpp/expressions.hpp"

namespace clc::cpp {

/// Throws Error if the format is known, and the values don't fit it.
std::string printf_call(const Expression& call, Expressions& expressions, CppNames& names,
                        DeviceCode& device_code);

} // namespace clc::cpp
