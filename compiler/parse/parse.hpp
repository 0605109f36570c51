#pragma once

#include "compiler/tree/tree.hpp"

#include <memory>

namespace clc {

/// Parses and type-checks an OpenCL C program. It adds each error to the result's `errors`, and
/// goes on with the next statement or declaration. The tokens may be those of several files, with a
/// `link_pragma` between them.
std::unique_ptr<Unit> parse(const Tokens& tokens, const LanguageOptions& language = {});

/// What `__has_builtin` says of a name.
bool has_built_in(const std::string& name);

} // namespace clc
