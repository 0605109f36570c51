#include "typing.hpp"

namespace clc {
namespace {

/// What passing an argument costs, in the order of C++'s ranks.
enum Cost : std::uint8_t { exact, promotion, conversion, splat = 4, impossible = UINT8_MAX };

unsigned number_cost(const Type& from, const Type& to) {
    if (from.is_vector()) {
        return impossible;
    }
    unsigned cost = from.scalar == to.scalar ? exact : conversion;
    if ((from.scalar < Scalar::int32 && to.scalar == Scalar::int32) ||
        (from.scalar == Scalar::float32 && to.scalar == Scalar::float64)) {
        cost = promotion;
    }
    return cost + (to.is_vector() ? splat : exact);
}

unsigned cost_of(const Expression& argument, const Type& to, bool is_built_in) {
    const Type& from = *argument.type.type;
    if (is_same(from, to)) {
        return exact;
    }
    if (from.is(Type::Kind::number) && to.is(Type::Kind::number)) {
        return number_cost(from, to);
    }
    if (from.is(Type::Kind::pointer) && to.is(Type::Kind::pointer)) {
        if ((is_read_only(from.element) && !is_read_only(to.element)) ||
            (!is_built_in && from.element.space != to.element.space)) {
            return impossible;
        }
        if (is_compatible(*from.element.type, *to.element.type)) {
            return exact;
        }
        const bool has_void =
            from.element->is(Type::Kind::nothing) || to.element->is(Type::Kind::nothing);
        return has_void ? conversion : impossible;
    }
    const bool takes_null = to.is(Type::Kind::event) || to.is(Type::Kind::pointer);
    const bool fits =
        takes_null ? is_null_pointer(argument) : to.is(Type::Kind::sampler) && from.is_integer();
    return fits ? conversion : impossible;
}

std::optional<unsigned> total_cost(const Overload& overload, const Nodes& arguments) {
    if (overload.parameters.size() != arguments.size()) {
        return std::nullopt;
    }
    unsigned total = 0;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const unsigned cost = cost_of(*arguments[index], *overload.parameters[index].type,
                                      overload.function == nullptr);
        // A reinterpretation takes the bits as they are.
        if (cost == impossible || (cost != exact && overload.name == "as")) {
            return std::nullopt;
        }
        total += cost;
    }
    return total;
}

/// Where one form is best for every argument, it is also the cheapest. Where compilers would call
/// it ambiguous, the last wins: the program's own, else the widest type.
const Overload* cheapest(std::span<const Overload> own, std::span<const Overload> built_ins,
                         const Nodes& arguments) {
    const Overload* best = nullptr;
    unsigned best_cost = UINT32_MAX;
    for (const std::span<const Overload> overloads : {built_ins, own}) {
        for (const Overload& overload : overloads) {
            if (const auto cost = total_cost(overload, arguments); cost && *cost <= best_cost) {
                best = &overload;
                best_cost = *cost;
            }
        }
    }
    return best;
}

[[noreturn]] void refuse_call(const Token& name, const Nodes& arguments) {
    std::string list;
    for (const Node argument : arguments) {
        refuse_half(argument->location, *argument->type.type);
        list += (list.empty() ? "" : ", ") + to_string({argument->type.type});
    }
    throw Error(name.location, "no form of '" + name.text + "' takes (" + list + ")");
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

    const Overload* chosen = cheapest(own, known->second, arguments);
    if (chosen == nullptr && own.size() == 1 && own[0].parameters.size() == arguments.size()) {
        // C converts more than overloading does, and says better what it can't.
        chosen = own.data();
    } else if (chosen == nullptr) {
        refuse_call(name, arguments);
    }
    const bool is_built_in = chosen->function == nullptr;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const QualifiedType& type = chosen->parameters[index];
        arguments[index] =
            is_built_in && type->is(Type::Kind::pointer)
                ? make_conversion(Expression::Kind::conversion, arguments[index], type.type)
                : convert(arguments[index], type);
    }
    if (is_built_in) {
        refuse_half(name.location, *chosen->result);
        check_image_access(name, arguments);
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
