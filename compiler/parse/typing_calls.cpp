// Types the calls of functions and built-ins.
#include "compiler/parse/typing.hpp"
#include "compiler/preprocess/keywords.hpp"

#include <algorithm>

namespace clc {
namespace {

[[noreturn]] void refuse_call(const Token& name, const Nodes& arguments) {
    throw Error(name.location, "no form of '" + name.text + "' takes " + types_of(arguments));
}

void check_image_access(const Token& name, const Nodes& arguments) {
    const bool writes = name.text.starts_with("write_image");
    if (writes || name.text.starts_with("read_image")) {
        const QualifiedType& image = arguments.front()->type;
        if (image.access == (writes ? ImageAccess::read : ImageAccess::write)) {
            throw Error(name.location, "'" + name.text + "' can't take a " + quoted(image));
        }
        if (!writes && image.access == ImageAccess::read_write && arguments.size() == 3) {
            throw Error(name.location, "a 'read_write' image is read without a sampler");
        }
    }
}

/// Whether OpenCL C 1.2 can't have the feature, whatever the device.
bool is_modern(std::string_view feature) {
    return feature == "CL2.0" || feature.starts_with("__opencl_c_");
}

[[noreturn]] void refuse_unknown(const Token& name) {
    const std::string& text = name.text;
    if (text.find("_pipe") != std::string::npos) {
        throw Error(name.location,
                    "the function '" + text + "' is not declared; pipes are not supported");
    }
    if (is_one_of(text, {"enqueue_kernel", "enqueue_marker", "get_default_queue"})) {
        throw Error(name.location, "enqueueing from the device is not supported");
    }
    throw Error(name.location,
                "the function '" + text + "' is not declared, and is no built-in of OpenCL C");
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
        BuiltInOverloads found = find_built_in(name, types_);
        for (BuiltIn& built_in : found.built_ins) {
            known->second.built_ins.push_back(&unit_.built_ins.emplace_back(std::move(built_in)));
        }
        known->second.overloads = std::move(found.overloads);
    }
    return known->second;
}

/// Converts an argument to its parameter's type. A scalar is then widened to `lanes`, so that
/// max(int4, int) reaches the emitters as max(int4, int4).
Node Typing::pass_to_built_in(Node argument, const QualifiedType& parameter, unsigned lanes) {
    if (parameter->is(Type::Kind::pointer)) {
        return make_conversion(Expression::Kind::conversion, argument, parameter.type);
    }
    if (parameter->is(Type::Kind::image)) {
        return argument;
    }
    argument = convert(argument, parameter);
    return parameter->is_scalar() ? convert(argument, {types_.number(parameter->scalar, lanes)})
                                  : argument;
}

Node Typing::pass_to_function(Node argument, const QualifiedType& parameter) {
    const Record* const record = parameter->record;
    if (record == nullptr || !record->is_transparent || argument->type->record != nullptr) {
        return convert(argument, parameter);
    }
    const auto fitting = std::ranges::find_if(record->fields, [&](const Field& field) {
        return is_same(*field.type.type, *argument->type.type);
    });
    const Field& field = fitting != record->fields.end() ? *fitting : record->fields.at(0);
    return add({.kind = Expression::Kind::list,
                .type = {parameter.type},
                .location = argument->location,
                .operands = {convert(argument, field.type)},
                .field = &field});
}

Node Typing::call(const Token& name, std::span<Function* const> functions, Nodes arguments) {
    for (Node& argument : arguments) {
        argument = value_of(argument);
    }
    const KnownBuiltIn& known = look_up(name.text);
    const BuiltIn* const first = known.built_ins.empty() ? nullptr : known.built_ins.front();
    if (first != nullptr && first->form == CallForm::print) {
        return print(name, first, std::move(arguments));
    }
    std::vector<Overload> own;
    for (const Function* const function : functions) {
        own.push_back(
            {.result = function->type->element.type, .parameters = {}, .function = function});
        for (const Parameter& parameter : function->type->parameters) {
            own.back().parameters.push_back(parameter.type);
        }
    }
    if (own.empty() && first == nullptr) {
        refuse_unknown(name);
    }
    // A program that has a `ctz` of its own means that one, as on a device that has none.
    const bool is_hidden = !own.empty() && first != nullptr && !first->feature.empty() &&
                           (!functions.front()->is_overloadable ||
                            (is_modern(first->feature) && !unit_.language.is_modern()));
    const Choice choice =
        choose_overload(is_hidden ? std::span<const Overload>() : known.overloads, own, arguments);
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
    if (chosen->function == nullptr) {
        return call_built_in(name, *known.built_ins[chosen->built_in], *chosen,
                             std::move(arguments));
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        arguments[index] = pass_to_function(arguments[index], chosen->parameters[index]);
    }
    return add({.kind = Expression::Kind::call,
                .type = {chosen->result},
                .location = name.location,
                .operands = std::move(arguments),
                .function = chosen->function});
}

Node Typing::call_built_in(const Token& name, const BuiltIn& built_in, const Overload& overload,
                           Nodes arguments) {
    if (is_modern(built_in.feature) && !unit_.language.is_modern()) {
        throw Error(name.location, "'" + name.text +
                                       "' is not declared in OpenCL C 1.2; build "
                                       "with the standard CL2.0 or CL3.0");
    }
    if (!built_in.feature.empty() && built_in.feature != "CL2.0" && built_in.feature != "clang") {
        note_feature(name.location, built_in.feature);
    }
    check_image_access(name, arguments);
    check_built_in_pointers(built_in, name.location, arguments);
    const Type* result = overload.result;
    if (built_in.form == CallForm::address_cast) {
        if (!arguments[0]->type->is(Type::Kind::pointer) ||
            innermost(arguments[0]->type->element).space == AddressSpace::constant) {
            refuse_call(name, arguments);
        }
        QualifiedType target = arguments[0]->type->element;
        target.space = name.text == "to_global" ? AddressSpace::global : AddressSpace::local;
        target.space = name.text == "to_private" ? AddressSpace::unnamed : target.space;
        result = types_.pointer_to(target);
    } else {
        const unsigned lanes = built_in.lanewise ? result->width : 1;
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            arguments[index] =
                pass_to_built_in(arguments[index], overload.parameters[index], lanes);
        }
    }
    return add({.kind = Expression::Kind::built_in,
                .type = {result},
                .location = name.location,
                .operands = std::move(arguments),
                .built_in = &built_in});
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
