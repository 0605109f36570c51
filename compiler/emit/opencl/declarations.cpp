#include "compiler/emit/opencl/declarations.hpp"

#include <fmt/core.h>

namespace clc::opencl {
namespace {

/// The program's names are valid OpenCL C already, so only those that the emitter makes are
/// reserved.
bool is_free_in_opencl_c(const std::string& name) { return !name.starts_with("kiln_member_"); }

std::string qualifier_words(const QualifiedType& type) {
    constexpr std::array spaces{"", "__global ", "__constant ", "__local ", ""};
    return fmt::format("{}{}{}{}", spaces.at(static_cast<std::size_t>(type.space)),
                       type.is_const ? "const " : "", type.is_volatile ? "volatile " : "",
                       type.is_restrict && type->is(Type::Kind::pointer) ? "restrict " : "");
}

std::string aligned_attribute(std::size_t alignment) {
    return fmt::format(" __attribute__((aligned({})))", alignment);
}

} // namespace

Declarations::Declarations(const Tokens& tokens, const Unit& unit)
    : names_(tokens, unit, is_free_in_opencl_c), is_modern_(unit.language.is_modern()) {}

std::string Declarations::declare(const QualifiedType& type, const std::string& declarator) {
    if (type->is(Type::Kind::array)) {
        return declare(type->element, array_declarator(*type.type, declarator));
    }
    if (type->is(Type::Kind::pointer)) {
        // Where pointers are generic by default, one to private memory must say so.
        const bool is_private =
            is_modern_ && innermost(type->element).space == AddressSpace::unnamed;
        const bool points_to_pointer = innermost(type->element)->is(Type::Kind::pointer);
        const std::string own = '*' + qualifier_words(type) + declarator;
        if (is_private && points_to_pointer && type->element->is(Type::Kind::pointer)) {
            return declare(type->element, "__private " + own);
        }
        return (is_private && !points_to_pointer ? "__private " : "") + declare(type->element, own);
    }
    const std::string after = declarator.empty() ? "" : ' ' + declarator;
    if (type->is(Type::Kind::image)) {
        return to_string(type) + after;
    }
    std::string name = type->is(Type::Kind::record)
                           ? names_.of(*type->record)
                           : to_string({.type = type.type, .is_atomic = type.is_atomic});
    if (type->is_vector() && !is_vector_width(type->width)) {
        name = typedef_of(std::string(name_of(type->scalar)),
                          fmt::format(" __attribute__((ext_vector_type({})))", type->width));
    }
    if (type.alignment != 0 && type.alignment < alignment_of(QualifiedType{type.type})) {
        name = typedef_of(name, aligned_attribute(type.alignment));
    }
    return qualifier_words(type) + name + after;
}

std::string Declarations::typedef_of(const std::string& type, const std::string& attribute) {
    std::string& name = typedef_names_[type + attribute];
    if (name.empty()) {
        name = names_.unused_name("kiln_type");
        typedefs_ += fmt::format("typedef {} {}{};\n", type, name, attribute);
    }
    return name;
}

std::string Declarations::variable(const Variable& variable) {
    const std::size_t alignment = std::max(variable.alignment, alignment_of(variable.type));
    const bool is_raised = alignment > alignment_of(QualifiedType{innermost(variable.type).type});
    return declare(variable.type, names_.of(variable)) +
           (is_raised ? aligned_attribute(alignment) : "") +
           (variable.cleanup != nullptr ? fmt::format(" __attribute__((cleanup({})))",
                                                      names_.of(*variable.cleanup->function))
                                        : "");
}

std::string Declarations::record(const Record& record) {
    std::string text = names_.of(record) + " {\n";
    for (const Field& field : record.fields) {
        const std::size_t natural = alignment_of(QualifiedType{innermost(field.type).type});
        const bool is_packed = field.alignment < natural;
        const bool is_realigned = field.alignment != natural || alignment_of(field.type) != natural;
        text += fmt::format("    {}{}{};\n", declare(field.type, names_.of(record, field)),
                            is_packed ? " __attribute__((packed))" : "",
                            is_realigned ? aligned_attribute(field.alignment) : "");
    }
    return text + '}' + aligned_attribute(record.alignment) + ";\n";
}

} // namespace clc::opencl
