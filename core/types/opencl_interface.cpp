#include "core/types/opencl_interface.hpp"

#include "compiler/analysis/constants.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/preprocessor.hpp"

#include <kiln/detail/opencl_options.hpp>

#include <fmt/core.h>

#include <bit>

namespace kiln::types {
namespace {

TypeKind kind_of(clc::Scalar scalar) {
    switch (scalar) {
    case clc::Scalar::boolean:
        return TypeKind::boolean;
    case clc::Scalar::float16:
        return TypeKind::float16;
    case clc::Scalar::float32:
        return TypeKind::float32;
    case clc::Scalar::float64:
        return TypeKind::float64;
    default:
        return integer_kind(size_of(scalar), is_signed(scalar));
    }
}

LayoutPtr layout_of_number(const clc::Type& type) {
    const TypeKind scalar = kind_of(type.scalar);
    return type.is_vector() ? vector_layout(scalar, type.width) : number_layout(scalar);
}

/// Turns a tree's types into layouts.
class OpenClTypes {
public:
    using Kind = clc::Type::Kind;

    OpenClTypes(const clc::Unit& unit, const clc::Tokens& tokens) : unit_(unit), tokens_(tokens) {}

    LayoutPtr of(const clc::QualifiedType& type) {
        if (type.enumeration != nullptr && type.enumeration->at_program_scope &&
            type->is_scalar()) {
            return of(*type.enumeration);
        }
        switch (type->kind) {
        case Kind::number: {
            Layout number = *layout_of_number(*type.type);
            number.is_opaque = type.is_atomic || type.is_gcc_vector || type.enumeration != nullptr;
            return share(std::move(number));
        }
        case Kind::array:
            return array_layout(of(type->element), type->length.value_or(0));
        case Kind::pointer:
            return pointer_layout();
        case Kind::record:
            return type->record->at_program_scope ? of(*type->record) : share({});
        default:
            return share({});
        }
    }

    LayoutPtr of(const clc::Record& record) {
        LayoutPtr& known = known_[&record];
        if (!known) {
            Layout layout{.kind = Layout::Kind::record,
                          .size = record.size,
                          .alignment = record.alignment,
                          .name = record.name,
                          .spelling = spelling_of(record),
                          .file = tokens_.files[record.location.file],
                          .is_union = record.is_union,
                          .is_packed = record.is_packed};
            for (const clc::Field& field : record.fields) {
                layout.fields.push_back({field.name, field.offset, of(field.type)});
            }
            known = share(std::move(layout));
        }
        return known;
    }

    LayoutPtr of(const clc::Enumeration& enumeration) {
        LayoutPtr& known = known_[&enumeration];
        if (!known) {
            Layout layout = *layout_of_number(*enumeration.type);
            layout.kind = Layout::Kind::enumeration;
            layout.name = enumeration.name;
            layout.file = tokens_.files[enumeration.location.file];
            for (const auto& [name, value] : enumeration.enumerators) {
                layout.enumerators.push_back({name, static_cast<std::uint64_t>(value)});
            }
            known = share(std::move(layout));
        }
        return known;
    }

    Interface::Parameter of(const clc::Parameter& parameter) {
        const clc::QualifiedType& type = parameter.type;
        if (type->is(Kind::pointer)) {
            const clc::QualifiedType& pointee = innermost(type->element);
            const bool is_local = pointee.space == clc::AddressSpace::local;
            return {parameter.name, to_string(type),
                    is_local ? ParameterKind::local : ParameterKind::buffer, of(pointee)};
        }
        ParameterKind kind = type->is(Kind::image) ? ParameterKind::image : ParameterKind::value;
        kind = type->is(Kind::sampler) ? ParameterKind::sampler : kind;
        return {parameter.name, to_string(type), kind, of(type)};
    }

private:
    std::string spelling_of(const clc::Record& record) const {
        for (const auto& [name, type] : unit_.typedefs) {
            if (type->record == &record) {
                return name;
            }
        }
        return record.name.empty() ? "" : (record.is_union ? "union " : "struct ") + record.name;
    }

    const clc::Unit& unit_;
    const clc::Tokens& tokens_;
    /// By the address of a record or an enumeration.
    std::map<const void*, LayoutPtr> known_;
};

std::vector<Diagnostic> errors_in(const clc::Unit& unit, const clc::Tokens& tokens) {
    std::vector<Diagnostic> errors;
    const auto add = [&](const clc::Location& where, const std::string& message) {
        errors.push_back(
            {.file = tokens.files[where.file], .line = where.line, .message = message});
    };
    for (const clc::Error& error : unit.errors) {
        add(error.location, error.what());
    }
    for (const clc::Function* const kernel : unit.kernels) {
        for (const clc::Parameter& parameter : kernel->type->parameters) {
            if (depends_on_long_long(parameter.type)) {
                add(parameter.location, "no C++ type fits '" + parameter.name +
                                            "', since the width of 'long long' differs between "
                                            "devices; write 'long'");
            }
        }
    }
    return errors;
}

std::optional<Interface::Constant> constant_in(const clc::Function& function,
                                               const std::string& name) {
    if (function.body == nullptr || function.body->children.size() != 1) {
        return std::nullopt;
    }
    const clc::Expression* const value = function.body->children.front()->value;
    if (value == nullptr || !value->type->is(clc::Type::Kind::number) ||
        (value->type->is_vector() && !clc::is_vector_width(value->type->width))) {
        return std::nullopt;
    }
    Interface::Constant constant{.name = name, .type = layout_of_number(*value->type.type)};
    for (unsigned lane = 0; lane < value->type->width; ++lane) {
        const std::optional<clc::Constant> number = clc::constant_of(*value, lane);
        if (!number) {
            return std::nullopt;
        }
        constant.lanes.push_back(is_floating(value->type->scalar)
                                     ? std::bit_cast<std::uint64_t>(number->floating)
                                     : number->integer);
    }
    return constant;
}

} // namespace

OpenClProgram read_opencl_program(const std::string& text, std::string_view standard) {
    const clc::Tokens tokens = clc::preprocess({.main = text}).tokens;
    const std::unique_ptr<clc::Unit> unit = clc::parse(
        tokens, {.standard = static_cast<clc::Standard>(detail::version_of_standard(standard))});
    OpenClTypes types(*unit, tokens);
    Interface interface;
    for (const clc::Record* const record : unit->records) {
        if (record->at_program_scope) {
            interface.types.push_back(types.of(*record));
        }
    }
    for (const clc::Enumeration& enumeration : unit->enumerations) {
        // An error in an enum leaves it with no type.
        if (enumeration.at_program_scope && enumeration.type != nullptr) {
            interface.types.push_back(types.of(enumeration));
        }
    }
    for (const auto& [name, type] : unit->typedefs) {
        if (!depends_on_long_long(type)) {
            interface.aliases.push_back({name, types.of(type)});
        }
    }
    for (const clc::Function* const kernel : unit->kernels) {
        Interface::Kernel& own = interface.kernels.emplace_back(Interface::Kernel{kernel->name});
        for (const clc::Parameter& parameter : kernel->type->parameters) {
            own.parameters.push_back(types.of(parameter));
        }
    }
    return {std::move(interface), errors_in(*unit, tokens)};
}

std::vector<Interface::Constant> opencl_constants(const std::string& text,
                                                  std::span<const ExpandedMacro> macros) {
    if (macros.empty()) {
        return {};
    }
    // Each macro becomes the one statement of a function. The parser drops one that is wrong.
    std::string functions;
    for (const ExpandedMacro& macro : macros) {
        functions += fmt::format("void kiln_macro_{}(void) {{ (", macro.name);
        for (const clc::Token& token : macro.tokens) {
            functions += token.text + ' ';
        }
        functions += "); }\n";
    }
    const std::string whole = text + functions;
    const std::unique_ptr<clc::Unit> unit = clc::parse(clc::preprocess({.main = whole}).tokens);
    std::map<std::string_view, const clc::Function*> by_name;
    for (const clc::Function& function : unit->functions) {
        by_name[function.name] = &function;
    }
    std::vector<Interface::Constant> constants;
    for (const ExpandedMacro& macro : macros) {
        const auto function = by_name.find("kiln_macro_" + macro.name);
        if (const std::optional<std::string> string = string_of(macro)) {
            constants.push_back({.name = macro.name, .text = *string});
        } else if (function != by_name.end()) {
            if (auto constant = constant_in(*function->second, macro.name)) {
                constants.push_back(std::move(*constant));
            }
        }
    }
    return constants;
}

} // namespace kiln::types
