#pragma once

#include <clc/token.hpp>

#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace clc {

struct PreprocessorInput {
    std::string_view main;
    /// An `#include` finds these, by their exact names, and nothing else.
    std::map<std::string, std::string_view, std::less<>> headers{};
    /// The device's own macros: name, or name and parameters, to value.
    std::map<std::string, std::string> macros{};
};

struct Preprocessed {
    /// Up to the error, if there is one.
    Tokens tokens;
    std::optional<Error> error;
    std::vector<Error> warnings;
    /// The names that a conditional took to be undefined, although the source never undefined them.
    /// The result is only right for a compiler that doesn't define any of them either.
    std::set<std::string> assumed_undefined;
};

/// Runs the C99 preprocessor. It reads no files.
Preprocessed preprocess(const PreprocessorInput& input);

} // namespace clc
