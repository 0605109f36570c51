#pragma once

#include "compiler/preprocess/token.hpp"

#include <kiln/diagnostic.hpp>

#include <algorithm>
#include <span>

namespace kiln::kit {

/// The messages of Kiln's own front end, as diagnostics and as a compiler would print them.
struct FrontEndLog {
    std::vector<Diagnostic> diagnostics{};
    std::string text{};

    /// Adds the first 20 of `messages`. `tokens` has the names of their files.
    void add(Severity severity, std::span<const clc::Error> messages, const clc::Tokens& tokens);

    bool has_errors() const {
        return std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) != 0;
    }
};

} // namespace kiln::kit
