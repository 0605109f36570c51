#pragma once

#include "compiler/tree/tree.hpp"

#include <memory>

namespace clc {

/// Parses and types an OpenCL C 1.2 program. After an error it goes on with the next statement or
/// declaration.
std::unique_ptr<Unit> parse(const Tokens& tokens);

} // namespace clc
