#include "compiler/analysis/constants.hpp"
#include "compiler/passes/builder.hpp"
#include "compiler/passes/passes.hpp"

namespace clc {
namespace {

/// The same value computed in ints, if it is made only of ids, sizes and small numbers; else null.
/// Such a sum overflows an int only where the range itself does.
const Expression* in_ints(const Expression& value, Unit& unit) {
    constexpr std::uint64_t small = 1U << 16U;
    const QualifiedType type{unit.types.number(Scalar::int32)};
    if (value.is(Expression::Kind::built_in) && value.built_in->function == "get_global_id") {
        BuiltIn typed = *value.built_in;
        typed.form = CallForm::typed;
        return Builder(unit).helper(std::move(typed), type.type, value.operands);
    }
    if ((value.is(Expression::Kind::built_in) &&
         value.built_in->device_file == "work_items/ids.cuh") ||
        integer_constant(value).value_or(small) < small) {
        return unit.add({Expression::Kind::cast, type, value.location, {&value}});
    }
    if (!value.is(Expression::Kind::binary) ||
        (value.text != "+" && value.text != "-" && value.text != "*")) {
        return nullptr;
    }
    const Expression* const left = in_ints(value[0], unit);
    const Expression* const right = left != nullptr ? in_ints(value[1], unit) : nullptr;
    return right != nullptr
               ? unit.add(
                     {Expression::Kind::binary, type, value.location, {left, right}, value.text})
               : nullptr;
}

} // namespace

void narrow_ids(Unit& unit) {
    const Type* const narrow = unit.types.number(Scalar::int32);
    const Type* const wide = unit.types.number(Scalar::uint64);
    // By index, since the loop appends expressions, which need no visit.
    for (std::size_t index = 0, count = unit.expressions.size(); index < count; ++index) {
        Expression& cut = unit.expressions[index];
        const bool converts =
            cut.is(Expression::Kind::conversion) || cut.is(Expression::Kind::cast);
        if (converts && cut.type.type == narrow && cut[0].type.type == wide) {
            if (const Expression* const value = in_ints(cut[0], unit)) {
                cut.operands = {value};
            }
        }
    }
}

} // namespace clc
