#include "compiler/analysis/constants.hpp"
#include "compiler/passes/passes.hpp"

namespace clc {

void mask_shift_counts(Unit& unit) {
    // By index, since the loop appends expressions. Those are no shifts, and need no visit.
    for (std::size_t index = 0, count = unit.expressions.size(); index < count; ++index) {
        Expression& shift = unit.expressions[index];
        const bool is_operator =
            shift.is(Expression::Kind::binary) || shift.is(Expression::Kind::assignment);
        if (!is_operator || !shift.type->is_scalar() ||
            !(shift.text.starts_with("<<") || shift.text.starts_with(">>"))) {
            continue;
        }
        // A type narrower than int is promoted, and shifted as an int.
        const std::uint64_t mask = size_of(shift.type->scalar) == 8 ? 63 : 31;
        const Expression& distance = shift[1];
        const Type* const type = distance.type.type;
        const std::optional<std::uint64_t> known = integer_constant(distance);
        const Expression* const literal =
            unit.add(literal_of({known.value_or(mask) & mask}, type, distance.location));
        shift.operands[1] = known ? literal
                                  : unit.add({Expression::Kind::binary,
                                              {type},
                                              distance.location,
                                              {&distance, literal},
                                              "&"});
    }
}

} // namespace clc
