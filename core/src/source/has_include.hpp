#pragma once

#include "source/directives.hpp"

#include <functional>
#include <set>
#include <string>

namespace kiln::detail {

/// Takes every `__has_include` out of the compiler's hands, also where a macro wraps it.
class HasIncludeRewriter {
public:
    /// Gives the expression that stands for the question whether `operand` exists.
    using Answerer = std::function<std::string(std::string_view operand)>;

    /// The new operand of an `#if`, `#elif` or `#define`. Directives must come in source order.
    std::string rewrite(const Directive& directive, const Answerer& answer);

private:
    /// Macros of the form `#define HAS(x) __has_include(x)`.
    std::set<std::string, std::less<>> wrappers_;
};

} // namespace kiln::detail
