#include "backend_kit/signatures.hpp"

namespace kiln::kit {
namespace {

using clc::AddressSpace;
using clc::QualifiedType;
using clc::Scalar;
using Kind = clc::Type::Kind;

TypeKind kind_of(Scalar scalar) {
    switch (scalar) {
    case Scalar::boolean:
        return TypeKind::boolean;
    case Scalar::float16:
        return TypeKind::float16;
    case Scalar::float32:
        return TypeKind::float32;
    case Scalar::float64:
        return TypeKind::float64;
    default:
        return integer_kind(size_of(scalar), is_signed(scalar));
    }
}

Type layout_of(const QualifiedType& type) {
    const auto size = static_cast<std::uint32_t>(size_of(type).value_or(0));
    switch (type->kind) {
    case Kind::number:
        return {kind_of(type->scalar), static_cast<std::uint8_t>(type->width), size};
    case Kind::array:
        return layout_of(type->element);
    case Kind::record:
        return type->record->complete ? Type{TypeKind::structure, 1, size} : Type{};
    case Kind::pointer:
        return {};
    case Kind::image: {
        // An image's width is its number of dimensions, or 0 for an array or a buffer image.
        const bool is_plain = type->name.ends_with("d_t");
        const int dimensions = type->name[std::string_view("image").size()] - '0';
        return {TypeKind::none, static_cast<std::uint8_t>(is_plain ? dimensions : 0)};
    }
    default:
        return {TypeKind::none};
    }
}

Parameter describe(const clc::Parameter& parameter) {
    QualifiedType type = parameter.type;
    type.is_const = false;
    Parameter result{.name = parameter.name, .type = clc::to_string(type)};
    if (type->is(Kind::pointer)) {
        QualifiedType pointee = type->element;
        while (pointee->is(Kind::array)) {
            pointee = pointee->element;
        }
        const bool is_local = pointee.space == AddressSpace::local;
        result.kind = is_local ? ParameterKind::local : ParameterKind::buffer;
        result.element = layout_of(pointee);
        result.alignment = static_cast<std::uint32_t>(alignment_of(pointee));
        result.read_only = pointee.is_const || pointee.space == AddressSpace::constant;
        return result;
    }
    result.element = layout_of(type);
    if (type->is(Kind::image)) {
        result.kind = ParameterKind::image;
        result.read_only = type.access == clc::ImageAccess::read;
    } else {
        result.kind = type->is(Kind::sampler) ? ParameterKind::sampler : ParameterKind::value;
    }
    return result;
}

} // namespace

Signature signature_of(const clc::Function& kernel, const clc::Tokens& tokens) {
    Signature signature{.name = kernel.name,
                        .file = tokens.files[kernel.location.file],
                        .line = kernel.location.line};
    for (const clc::Parameter& parameter : kernel.type->parameters) {
        signature.parameters.push_back(describe(parameter));
    }
    return signature;
}

std::vector<Variable> hidden_variables(const clc::Unit& unit) {
    std::vector<Variable> variables;
    for (const clc::Variable* const global : unit.globals) {
        if (!is_read_only(global->type)) {
            variables.push_back({global->name, layout_of(global->type)});
        }
    }
    return variables;
}

std::optional<Type> built_in_layout(std::string_view name) {
    const clc::Types types;
    const clc::Type* const type = types.built_in(name);
    return type != nullptr ? std::optional(layout_of({type})) : std::nullopt;
}

} // namespace kiln::kit
