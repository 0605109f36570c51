#pragma once

#include "source/directives/directives.hpp"

#include <functional>
#include <set>
#include <string>

namespace kiln::detail {

/// Replaces each `__has_include(...)` by its answer, since the compiler would search other places
/// than Kiln does. That includes the calls of a macro that only wraps it.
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
