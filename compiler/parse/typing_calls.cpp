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

Node Typing::pass_to_built_in(Node argument, const QualifiedType& parameter,
                              const Overload& overload) {
    if (parameter->is(Type::Kind::pointer)) {
        return make_conversion(Expression::Kind::conversion, argument, parameter.type);
    }
    argument = convert(argument, parameter);
    // In a form such as max(int4, int), the scalar stands for every lane.
    return overload.lanewise && parameter->is_scalar()
               ? convert(argument, {types_.number(parameter->scalar, overload.result->width)})
               : argument;
}

Node Typing::call(const Token& name, std::span<Function* const> functions, Nodes arguments) {
    for (Node& argument : arguments) {
        argument = value_of(argument);
    }
    if (name.text == "printf") {
        return print(name, std::move(arguments));
    }
    std::vector<Overload> own;
    for (const Function* const function : functions) {
        own.push_back(
            {.result = function->type->element.type, .parameters = {}, .function = function});
        for (const Parameter& parameter : function->type->parameters) {
            own.back().parameters.push_back(parameter.type);
        }
    }
    auto [known, is_new] = built_ins_.try_emplace(name.text);
    if (is_new) {
        known->second = built_in_overloads(name.text, types_);
    }
    if (own.empty() && known->second.empty()) {
        throw Error(name.location, "the function '" + name.text +
                                       "' is not declared, and is no built-in of OpenCL C 1.2");
    }

    const Choice choice = choose_overload(known->second, own, arguments);
    const Overload* chosen = choice.overload;
    if (choice.is_ambiguous) {
        check_ambiguous_call(name, choice, arguments);
    } else if (chosen == nullptr && own.size() == 1 && own[0].parameters.size() == arguments.size()) {
        // C converts more than overloading does, and says better what it can't.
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
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const QualifiedType& type = chosen->parameters[index];
        arguments[index] = is_built_in ? pass_to_built_in(arguments[index], type, *chosen)
                                       : convert(arguments[index], type);
    }
    return add({.kind = is_built_in ? Expression::Kind::built_in : Expression::Kind::call,
                .type = {chosen->result},
                .location = name.location,
                .operands = std::move(arguments),
                .text = std::string(chosen->name),
                .function = chosen->function,
                .rounding = chosen->rounding,
                .lanewise = chosen->lanewise});
}

Node Typing::print(const Token& name, Nodes arguments) {
    if (arguments.empty() || !arguments.front()->type->is(Type::Kind::pointer)) {
        refuse_call(name, arguments);
    }
    for (Node& argument : arguments) {
        argument = promote(argument);
    }
    return add({Expression::Kind::built_in,
                {types_.number(Scalar::int32)},
                name.location,
                std::move(arguments),
                "printf"});
}

} // namespace clc
