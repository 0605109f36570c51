// OpenCL C reserves `long long`, and drivers give it and the suffix `LL` 128 bits, where CUDA has
// 64. So `(x * 3ULL) >> 64` differs between devices, and every backend warns of both.
#pragma once

#include "compiler/preprocess/token.hpp"

namespace clc {

/// One warning for each line that has `long long` or an `LL` suffix. It reads only tokens, so it
/// works on programs that the parser doesn't understand.
std::vector<Error> long_long_warnings(const Tokens& tokens);

} // namespace clc
