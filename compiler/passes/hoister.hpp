// Moves parts of an expression ahead of its statement, and keeps the conditions under which they
// run:
//
//     a && f()      becomes      int t;  if (a) { int r = f();  t = !!r; } else t = 0;      and t
#pragma once

#include "compiler/passes/builder.hpp"

#include <functional>

namespace clc {

class Hoister {
public:
    /// Whether the expression, which may be null, is or holds a part to move.
    using Test = std::function<bool(const Expression*)>;
    /// Appends what stands for a statement of a statement expression.
    using Copy = std::function<void(const Statement&, Statements&)>;

    Hoister(Unit& unit, Test must_move, Copy copy)
        : unit_(unit), build_(unit), must_move_(std::move(must_move)), copy_(std::move(copy)) {}

    /// Appends the parts to `out`, and returns what is left.
    const Expression* hoist(const Expression* original, Statements& out);

private:
    const Expression* hoist_choice(const Expression& value, Statements& out);
    const Expression* declare_result(const Expression& value, Statements& out);
    void give(const Expression* result, const Expression& value, Statements& out);

    Unit& unit_;
    Builder build_;
    Test must_move_;
    Copy copy_;
};

} // namespace clc
