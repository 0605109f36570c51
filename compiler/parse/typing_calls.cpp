// Types the calls of functions and built-ins.
#include "compiler/parse/typing.hpp"

namespace clc {
namespace {

[[noreturn]] void refuse_call(const Token& name, const Nodes& arguments) {
    for (const Node argument : arguments) {
        refuse_half(argument->location, *argument->type.type);
    }
    throw Error(name.location, "no form of '" + name.text + "' takes " + types_of(arguments));
}

void check_image_access(const Token& name, const Nodes& arguments) {
    const bool writes = name.text.starts_with("write_image");
    if (writes || name.text.starts_with("read_image")) {
        const QualifiedType& image = arguments.front()->type;
        if (image.access != (writes ? ImageAccess::write : ImageAccess::read)) {
            throw Error(name.location, "'" + name.text + "' can't take a " + quoted(image));
        }
    }
}

} // namespace

std::string types_of(const Nodes& arguments) {
    std::string list;
    for (const Node argument : arguments) {
        list += (list.empty() ? "" : ", ") + to_string({argument->type.type});
    }
    return '(' + list + ')';
}

const Typing::KnownBuiltIn& Typing::look_up(const std::string& name) {
    const auto [known, is_new] = built_ins_.try_emplace(name);
    if (is_new) {
        auto [built_in, overloads] = find_built_in(name, types_);
        known->second = {&unit_.built_ins.emplace_back(std::move(built_in)), std::move(overloads)};
    }
    return known->second;
}

/// Converts an argument to its parameter's type. A scalar is then widened to `lanes`, so that
/// max(int4, int) reaches the emitters as max(int4, int4).
Node Typing::pass_to_built_in(Node argument, const QualifiedType& parameter, unsigned lanes) {
    if (parameter->is(Type::Kind::pointer)) {
        return make_conversion(Expression::Kind::conversion, argument, parameter.type);
    }
    argument = convert(argument, parameter);
    return parameter->is_scalar() ? convert(argument, {types_.number(parameter->scalar, lanes)})
                                  : argument;
}

Node Typing::call(const Token& name, std::span<Function* const> functions, Nodes arguments) {
    for (Node& argument : arguments) {
        argument = value_of(argument);
    }
    const auto& [built_in, overloads] = look_up(name.text);
    if (built_in->form == CallForm::print) {
        return print(name, built_in, std::move(arguments));
    }
    std::vector<Overload> own;
    for (const Function* const function : functions) {
        own.push_back(
            {.result = function->type->element.type, .parameters = {}, .function = function});
        for (const Parameter& parameter : function->type->parameters) {
            own.back().parameters.push_back(parameter.type);
        }
    }
    if (own.empty() && overloads.empty()) {
        throw Error(name.location, "the function '" + name.text +
                                       "' is not declared, and is no built-in of OpenCL C 1.2");
    }

    const Choice choice = choose_overload(overloads, own, arguments);
    const Overload* chosen = choice.overload;
    if (choice.is_ambiguous) {
        check_ambiguous_call(name, choice, arguments);
    } else if (chosen == nullptr && own.size() == 1 &&
               own[0].parameters.size() == arguments.size()) {
        // With a single function, C's conversions apply. They allow more than overloading does, and
        // give a more exact error.
        chosen = own.data();
    } else if (chosen == nullptr) {
        refuse_call(name, arguments);
    }
    const bool is_built_in = chosen->function == nullptr;
    if (is_built_in) {
        refuse_half(name.location, *chosen->result);
        check_image_access(name, arguments);
        check_built_in_pointers(name, arguments);
    }
    const unsigned lanes = built_in->lanewise ? chosen->result->width : 1;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const QualifiedType& type = chosen->parameters[index];
        arguments[index] = is_built_in ? pass_to_built_in(arguments[index], type, lanes)
                                       : convert(arguments[index], type);
    }
    return add({.kind = is_built_in ? Expression::Kind::built_in : Expression::Kind::call,
                .type = {chosen->result},
                .location = name.location,
                .operands = std::move(arguments),
                .function = chosen->function,
                .built_in = is_built_in ? built_in : nullptr});
}

Node Typing::print(const Token& name, const BuiltIn* built_in, Nodes arguments) {
    if (arguments.empty() || !arguments.front()->type->is(Type::Kind::pointer)) {
        refuse_call(name, arguments);
    }
    for (Node& argument : arguments) {
        argument = promote(argument);
    }
    return add({.kind = Expression::Kind::built_in,
                .type = {types_.number(Scalar::int32)},
                .location = name.location,
                .operands = std::move(arguments),
                .built_in = built_in});
}

} // namespace clc
