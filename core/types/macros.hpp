#pragma once

#include "compiler/preprocess/lexer.hpp"

#include <kiln/runtime.hpp>

#include <optional>

namespace kiln::types {

struct ExpandedMacro {
    std::string name;
    std::vector<clc::Token> tokens;
};

/// The names that `program` or `options` define anywhere, but for those that belong to compilers.
std::vector<std::string> macro_names(const Snapshot& program, const BuildOptions& options,
                                     clc::Dialect dialect);

/// The macros of `program` and of `options` that are still defined at its end, take no arguments
/// and might be one expression.
std::vector<ExpandedMacro> expanded_macros(const Runtime& runtime, const Snapshot& program,
                                           const BuildOptions& options, clc::Dialect dialect);

/// The text of a macro that is nothing but string literals.
std::optional<std::string> string_of(const ExpandedMacro& macro);

/// The program with `text` after its first file.
Source followed_by(Snapshot program, std::string_view text);

/// The tokens of each line of `text` that is not blank, with no directive obeyed.
std::vector<std::vector<clc::Token>> lines_of(std::string_view text, clc::Dialect dialect);

} // namespace kiln::types
