#include "compiler/analysis/constants.hpp"
#include "compiler/passes/builder.hpp"
#include "compiler/passes/passes.hpp"

namespace clc {

void guard_divisions(Unit& unit) {
    Builder build(unit);
    // By index, since the loop appends expressions. Those are no divisions, and need no visit.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t index = 0, count = unit.expressions.size(); index < count; ++index) {
        Expression& division = unit.expressions[index];
        const bool is_operator =
            division.is(Expression::Kind::binary) || division.is(Expression::Kind::assignment);
        if (!is_operator || !(division.text.starts_with('/') || division.text.starts_with('%'))) {
            continue;
        }
        const Expression& right = division[1];
        const std::uint64_t known = integer_constant(right).value_or(0);
        if (right.type->is_scalar() && right.type->is_integer() && (known == 0 || known == ~0ULL)) {
            division.operands[1] =
                build.helper({.function = "divisor", .device_file = "target/arithmetic.cuh"},
                             right.type.type, {&right});
        }
    }
}

} // namespace clc
