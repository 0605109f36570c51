// The part of Expressions that writes calls, of the program's functions and of built-ins.
#include "compiler/emit/cpp/expressions.hpp"
#include "compiler/emit/cpp/printf.hpp"

#include <fmt/format.h>

namespace clc::cpp {

std::string Expressions::arguments(const Expression& expression, const Usage& usage) {
    std::vector<std::string> list;
    if (usage.range) {
        list.push_back(usage.meets_active ? rejoins_.range_at_new_site() : range_parameter);
    }
    // Where the callee has one signature, C++ converts the arguments by itself.
    const bool is_plain =
        expression.is(Expression::Kind::call) ||
        (expression.built_in != nullptr && expression.built_in->form == CallForm::single);
    for (std::size_t index = 0; index < expression.operands.size(); ++index) {
        const Expression& operand = expression[index];
        if (expression.function != nullptr &&
            expression.function->parameters[index]->is_immediate) {
            continue;
        }
        list.push_back(is_plain ? value(operand) : exact(operand));
        if (expression.built_in != nullptr && expression.built_in->name.starts_with("read_image") &&
            operand.type.access == ImageAccess::read_write) {
            list.back() = device_code_.use(device::coherent) + '(' + list.back() + ')';
        }
    }
    return fmt::format("{}", fmt::join(list, ", "));
}

Code Expressions::call(const Expression& expression) {
    const Function& function = *expression.function;
    std::vector<std::string> immediates;
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        if (function.parameters[index]->is_immediate) {
            immediates.push_back('(' + exact(expression[index]) + ')');
        }
    }
    // Qualified, so that argument-dependent lookup can't find a built-in of the same name.
    return {fmt::format("user::{}{}({})", names_.of(function),
                        immediates.empty() ? "" : fmt::format("<{}>", fmt::join(immediates, ", ")),
                        arguments(expression, graph_.usage(function))),
            postfix_level};
}

Code Expressions::built_in(const Expression& expression) {
    const BuiltIn& called = *expression.built_in;
    if (called.form == CallForm::print) {
        return {printf_call(expression, *this, names_, device_code_), postfix_level};
    }
    std::string text = device_code_.use(expression);
    if (called.form == CallForm::strided_copy) {
        const bool to_local = expression[0][0].type->element.space == AddressSpace::local;
        text = to_local ? "cl::async_gather" : "cl::async_scatter";
    }
    const std::string type = names_.type(*expression.type.type);
    std::vector<std::string> template_arguments;
    if (called.form == CallForm::typed) {
        template_arguments.push_back(type);
    }
    if (called.rounding != Rounding::unnamed) {
        constexpr std::array roundings{"", "rte", "rtz", "rtp", "rtn"};
        template_arguments.push_back(device_code_.use(DeviceName{
            roundings.at(static_cast<std::size_t>(called.rounding)), "conversions/rounding.cuh"}));
    }
    if (!template_arguments.empty()) {
        text += fmt::format("<{}>", fmt::join(template_arguments, ", "));
    }
    text += '(' + arguments(expression, called.observes) + ')';
    if (expression.type->is_vector() && called.form == CallForm::relational) {
        text = fmt::format("{}<{}>({})", device_code_.use(device::to_mask), type, text);
    }
    return {std::move(text), postfix_level};
}

} // namespace clc::cpp
