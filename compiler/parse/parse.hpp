#pragma once

#include "compiler/tree/tree.hpp"

#include <memory>

namespace clc {

/// Parses and type-checks an OpenCL C 1.2 program. It adds each error to the result's `errors`, and
/// goes on with the next statement or declaration.
std::unique_ptr<Unit> parse(const Tokens& tokens);

} // namespace clc
