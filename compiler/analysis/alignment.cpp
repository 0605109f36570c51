#include "compiler/analysis/alignment.hpp"

#include <bit>

namespace clc {
namespace {

/// The alignment of the object's type, ignoring any `aligned` attribute on a typedef.
std::size_t natural_alignment(const Expression& object) {
    return alignment_of(QualifiedType{innermost(object.type).type});
}

/// The alignment that is left when any multiple of `step` bytes is added to an aligned address.
std::size_t after_steps(std::size_t alignment, std::size_t step) {
    return step == 0 ? alignment : std::min(alignment, std::size_t{1} << std::countr_zero(step));
}

/// The alignment of what `pointer` points to.
std::size_t alignment_behind(const Expression& pointer) {
    const QualifiedType& target = pointer.type->element;
    const bool is_array =
        pointer.is(Expression::Kind::conversion) && pointer[0].type->is(Type::Kind::array);
    if (is_array || (pointer.is(Expression::Kind::prefix) && pointer.text == "&")) {
        return alignment_at(pointer[0]);
    }
    if (pointer.is(Expression::Kind::binary) && pointer.text != ",") {
        return after_steps(alignment_behind(pointer[0]), size_of(target).value_or(0));
    }
    return alignment_of(target);
}

} // namespace

std::size_t alignment_at(const Expression& object) {
    switch (object.kind) {
    case Expression::Kind::member:
        return after_steps(alignment_at(object[0]), object.field->offset);
    case Expression::Kind::swizzle:
        return after_steps(alignment_at(object[0]), size_of(object.type->scalar));
    case Expression::Kind::index:
        return after_steps(object[0].type->is_vector() ? alignment_at(object[0])
                                                       : alignment_behind(object[0]),
                           size_of(object.type).value_or(0));
    case Expression::Kind::prefix:
        return object.text == "*" ? alignment_behind(object[0]) : natural_alignment(object);
    default:
        return natural_alignment(object);
    }
}

bool is_misaligned(const Expression& object) {
    return alignment_at(object) < natural_alignment(object);
}

} // namespace clc
