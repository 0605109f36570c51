#include "cli/wrap/cpp_types.hpp"

#include "compiler/emit/literals.hpp"
#include <kiln/range.hpp>

#include <fmt/core.h>

namespace kiln::cli {
namespace {

using Kind = clc::Type::Kind;

std::string cpp_scalar(clc::Scalar scalar) {
    if (scalar == clc::Scalar::float16) {
        return "kiln::half";
    }
    if (scalar == clc::Scalar::boolean || is_floating(scalar)) {
        return std::string(name_of(scalar));
    }
    return fmt::format("std::{}int{}_t", is_signed(scalar) ? "" : "u", 8 * size_of(scalar));
}

} // namespace

CppTypes::CppTypes(const clc::Unit& unit, CppNames& scope) : unit_(unit) {
    const auto name_type = [&](const void* type, const std::string& name) {
        names_[type] = type_names_.claim(
            scope.claim(name.empty() ? fmt::format("Unnamed{}", names_.size() + 1) : name));
    };
    for (const clc::Record* const record : unit.records) {
        if (record->at_program_scope) {
            name_type(record, record->name);
        }
    }
    for (const clc::Enumeration& enumeration : unit.enumerations) {
        if (enumeration.at_program_scope) {
            name_type(&enumeration, enumeration.name);
            for (const auto& [name, value] : enumeration.enumerators) {
                enumerators_[name] = scope.claim(name);
            }
        }
    }
}

std::string CppTypes::value(const clc::QualifiedType& type) const {
    const void* const named =
        type->is(Kind::record) ? static_cast<const void*>(type->record) : type.enumeration;
    if (const auto found = names_.find(named); found != names_.end()) {
        return found->second;
    }
    switch (type->kind) {
    case Kind::number:
        return type->is_vector()
                   ? fmt::format("kiln::Vec<{}, {}>", cpp_scalar(type->scalar), type->width)
                   : cpp_scalar(type->scalar);
    case Kind::array:
        return fmt::format("std::array<{}, {}>", value(type->element), type->length.value_or(0));
    case Kind::pointer:
        return "std::uint64_t";
    case Kind::image:
        return "kiln::Image";
    case Kind::sampler:
        return "kiln::Sampler";
    default:
        return "void";
    }
}

std::string CppTypes::parameter(const clc::QualifiedType& type) const {
    if (type->is(Kind::pointer)) {
        const clc::QualifiedType& pointee = innermost(type->element);
        return fmt::format("kiln::wrapper::{}<{}>",
                           pointee.space == clc::AddressSpace::local ? "LocalPointer" : "Pointer",
                           value(pointee));
    }
    if (names_.contains(type.enumeration)) {
        return value(type);
    }
    const bool is_number = type->is_scalar() && type->scalar != clc::Scalar::float16;
    return is_number ? fmt::format("kiln::wrapper::Number<{}>", value(type))
                     : fmt::format("const {}&", value(type));
}

std::string CppTypes::define(const clc::Enumeration& enumeration) const {
    std::string text = fmt::format("    enum {} : {} {{\n", names_.at(&enumeration),
                                   cpp_scalar(enumeration.type->scalar));
    for (const auto& [name, number] : enumeration.enumerators) {
        const bool is_wide = size_of(enumeration.type->scalar) == 8;
        const std::string value = is_wide ? clc::integer_literal(enumeration.type->scalar,
                                                                 static_cast<std::uint64_t>(number))
                                          : std::to_string(number);
        text += fmt::format("        {} = {},\n", enumerators_.at(name), value);
    }
    return text + "    };\n\n";
}

/// Padding is spelled out only where C++ would not leave it by itself.
std::string CppTypes::define(const clc::Record& record) const {
    const std::string& name = names_.at(&record);
    CppNames scope = type_names_;
    std::string fields;
    std::string checks =
        fmt::format("    static_assert(sizeof({0}) == {1} && alignof({0}) == {2});\n", name,
                    record.size, record.alignment);
    std::size_t end = 0;
    for (const clc::Field& field : record.fields) {
        const std::size_t size = size_of(field.type).value_or(0);
        if (size == 0) {
            continue;
        }
        const std::size_t alignment =
            record.is_packed ? 1 : clc::alignment_of({innermost(field.type).type});
        if (field.offset > round_up(end, alignment)) {
            fields += fmt::format("        std::array<std::byte, {}> {};\n", field.offset - end,
                                  scope.claim("padding"));
        }
        const std::string own = scope.claim(field.name.empty() ? "unnamed" : field.name);
        fields += fmt::format("        {} {};\n", value(field.type), own);
        checks +=
            fmt::format("    static_assert(offsetof({}, {}) == {});\n", name, own, field.offset);
        end = field.offset + size;
    }
    if (fields.empty()) {
        checks.clear();
    }
    return fmt::format(
        "    {} {}alignas({}) {} {{\n{}    }};\n{}\n", record.is_union ? "union" : "struct",
        record.is_packed ? "[[gnu::packed]] " : "", record.alignment, name, fields, checks);
}

std::string CppTypes::definitions() const {
    std::string text;
    for (const clc::Enumeration& enumeration : unit_.enumerations) {
        text += names_.contains(&enumeration) ? define(enumeration) : "";
    }
    for (const clc::Record* const record : unit_.records) {
        text += names_.contains(record) ? define(*record) : "";
    }
    return text;
}

} // namespace kiln::cli
