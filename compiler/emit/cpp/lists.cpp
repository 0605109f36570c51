// The part of Expressions that writes initialisers, and their lists in braces.
#include "compiler/emit/cpp/expressions.hpp"
#include "compiler/emit/cpp/records.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

/// Whether the field of that operand gets a value. The `{}` of one that takes no room is none.
bool is_given(const Expression& list, std::size_t slot) {
    const Expression* const operand = list.operands[slot];
    return operand != nullptr &&
           !(operand->is(Expression::Kind::list) && is_empty(list.field_of(slot)));
}

} // namespace

std::string Expressions::initializer(const Expression& expression) {
    return expression.is(Expression::Kind::list) ? list(expression) : value(expression);
}

std::string Expressions::static_initializer(const Expression& expression) {
    is_static_ = true;
    std::string text = initializer(expression);
    is_static_ = false;
    return text;
}

std::string Expressions::list(const Expression& expression) {
    constexpr std::size_t values_per_line = 16;
    const Record* const record = expression.type->record;
    if (record != nullptr && record->is_packed && !is_static_) {
        return packed_list(expression);
    }
    const bool names_fields =
        record != nullptr && (record->is_union || is_laid_out_by_hand(*record));
    std::string text;
    for (std::size_t slot = 0; slot < expression.operands.size(); ++slot) {
        const Expression* const operand = expression.operands[slot];
        if (names_fields && !is_given(expression, slot)) {
            continue;
        }
        if (!text.empty()) {
            text += slot % values_per_line == 0 ? ",\n    " : ", ";
        }
        if (names_fields) {
            text += '.' + names_.of(*record, expression.field_of(slot)) + " = ";
        }
        if (operand == nullptr) {
            text += "{}";
        } else {
            text += element(*operand);
        }
    }
    return '{' + text + '}';
}

std::string Expressions::packed_list(const Expression& expression) {
    const Record& record = *expression.type->record;
    std::vector<std::string> parts;
    for (std::size_t slot = 0; slot < expression.operands.size(); ++slot) {
        if (is_given(expression, slot)) {
            const Field& field = expression.field_of(slot);
            parts.push_back(fmt::format("{}<{}, {}>{{{}}}", device_code_.use(device::part),
                                        names_.declare(names_.writable(field.type), ""),
                                        field.offset, element(expression[slot])));
        }
    }
    return fmt::format("{}<{}>({})", device_code_.use(device::from_parts), names_.of(record),
                       fmt::join(parts, ", "));
}

std::string Expressions::element(const Expression& expression) {
    return expression.is(Expression::Kind::list) ? list(expression) : exact(expression);
}

} // namespace clc::cpp
