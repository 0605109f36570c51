#pragma once

#include "compiler/preprocess/expander.hpp"

namespace clc {

/// Whether the expression after an `#if` or an `#elif` holds. Throws Error, at `directive` if the
/// line ends too early.
bool evaluate_condition(RawTokens line, Location directive, Expander& expander);

} // namespace clc
