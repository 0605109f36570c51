// The C preprocessor, as clang runs it for OpenCL C. Text and headers go in, all from memory, and
// tokens come out, each at the line that the user wrote. It shares no state, so any number of
// threads may run it at once.
//
// The Lexer cuts the text into tokens, Directives obeys the `#` lines among them, and the Expander
// replaces the macros in the rest:
//
//     #define N 4
//     int a[N];          gives      int  a  [  4  ]  ;      all at line 2
#pragma once

#include "compiler/preprocess/lexer.hpp"

#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace clc {

/// A device's own macros: a name, or a name with its parameters, and its value.
using MacroDefinitions = std::map<std::string, std::string>;

struct PreprocessorInput {
    /// The text to preprocess. It and the headers' texts are borrowed for the call.
    std::string_view main;
    /// An `#include` finds these, by their exact names, and nothing else.
    std::map<std::string, std::string_view, std::less<>> headers{};
    MacroDefinitions macros{};
    /// The feature tests that hold on the device, spelled as in "__has_attribute(packed)".
    std::set<std::string> features{};
    /// Says whether `__has_builtin` holds for a name that `features` doesn't list. It may be null.
    bool (*has_built_in)(const std::string& name) = nullptr;
    Dialect dialect = Dialect::opencl_c;
    /// For a look at a program whose compiler has headers of its own. An `#include <name>` that
    /// isn't among the `headers` is left out. Without their macros an `#error` means nothing, and
    /// neither does an `#if` that can't be read, which counts as false.
    bool lacks_system_headers = false;
};

struct Preprocessed {
    /// Up to the error, if there is one.
    Tokens tokens;
    std::optional<Error> error;
    /// Whether the error is an `#include` of something that is not among the headers.
    bool lacks_header = false;
    std::vector<Error> warnings;
    /// What the result assumes of the real compiler: the names that a directive took to be
    /// undefined although the source never undefined them, and the feature tests such as
    /// "__has_builtin(x)" that it took to be false. The tokens are only right for a compiler that
    /// agrees on all of them.
    std::set<std::string> assumed_undefined;
};

/// Reports a mistake in the source through the result's `error`, rather than by throwing.
Preprocessed preprocess(const PreprocessorInput& input);

} // namespace clc
