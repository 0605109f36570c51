// The C preprocessor, as clang runs it for OpenCL C. Text and headers go in, all from memory, and
// tokens come out, each at the line that the user wrote. It shares no state, so any number of
// threads may run it at once.
//
// The lexer cuts the text into tokens, Directives obeys the `#` lines among them,
// and the expander replaces the macros in the rest.
#pragma once

#include "compiler/preprocess/token.hpp"

#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace clc {

/// A device's own macros: a name, or a name with its parameters, and its value.
using MacroDefinitions = std::map<std::string, std::string>;

struct PreprocessorInput {
    std::string_view main;
    /// An `#include` finds these, by their exact names, and nothing else.
    std::map<std::string, std::string_view, std::less<>> headers{};
    MacroDefinitions macros{};
    /// The questions to which the device says yes, spelled as in "__has_attribute(packed)".
    std::set<std::string> features{};
};

struct Preprocessed {
    /// Up to the error, if there is one.
    Tokens tokens;
    std::optional<Error> error;
    /// Whether the error is an `#include` of something that is not among the headers.
    bool lacks_header = false;
    std::vector<Error> warnings;
    /// The names that a directive took to be undefined although the source never undefined them,
    /// and the questions such as "__has_builtin(x)" that got a no. The result is only right for a
    /// compiler that agrees on all of them.
    std::set<std::string> assumed_undefined;
};

Preprocessed preprocess(const PreprocessorInput& input);

} // namespace clc
