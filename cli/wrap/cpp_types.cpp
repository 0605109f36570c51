#include "cli/wrap/cpp_types.hpp"

#include "base/bytes/digest.hpp"
#include "cli/values/array.hpp"
#include "cli/wrap/cpp_struct.hpp"
#include "core/types/cuda_names.hpp"

#include <fmt/core.h>

namespace kiln::cli {
namespace {

using Kind = Layout::Kind;

bool is_signed(TypeKind scalar) {
    return scalar == integer_kind(scalar_size(scalar), /*is_signed=*/true);
}

bool needs_definition(const Layout& type) {
    return type.is(Kind::record) || type.is(Kind::enumeration) || !type.fields.empty();
}

/// A type that needs no definition. `spell` spells the elements of an array.
template <class Spell> std::string plain_type(const Layout& type, const Spell& spell) {
    switch (type.kind) {
    case Kind::vector:
        return fmt::format("kiln::Vec<{}, {}>", cpp_scalar(type.element->scalar), type.count);
    case Kind::array:
        return fmt::format("std::array<{}, {}>", spell(*type.element), type.count);
    default:
        return type.is_scalar() ? cpp_scalar(type.scalar) : "void";
    }
}

std::string name_in_holder(const Layout& type) {
    return CppNames().claim(type.name.empty() ? "Unnamed" : plain_name(type.name));
}

std::vector<std::string> enumerator_names(const Layout& enumeration) {
    CppNames scope;
    scope.claim(name_in_holder(enumeration));
    std::vector<std::string> names;
    names.reserve(enumeration.enumerators.size());
    for (const Enumerator& enumerator : enumeration.enumerators) {
        names.push_back(scope.claim(enumerator.name));
    }
    return names;
}

/// An enumerator of a plain enum belongs to the scope around that.
std::string qualified_enumerator(const Layout& enumeration, const Enumerator& enumerator) {
    return enumeration.name.substr(0, enumeration.name.rfind(':') + 1) + enumerator.name;
}

std::string define_enum(const Layout& enumeration, const std::string& name) {
    std::string text = fmt::format("    enum {}{} : {} {{\n", enumeration.is_scoped ? "class " : "",
                                   name, cpp_scalar(enumeration.scalar));
    const std::vector<std::string> names = enumerator_names(enumeration);
    for (std::size_t index = 0; index < names.size(); ++index) {
        text += fmt::format("        {} = {},\n", names[index],
                            cpp_integer(enumeration.scalar, enumeration.enumerators[index].value));
    }
    return text + "    };\n";
}

} // namespace

std::string cpp_scalar(TypeKind scalar) {
    if (scalar == TypeKind::float16) {
        return "kiln::half";
    }
    if (scalar == TypeKind::boolean || scalar > TypeKind::float16) {
        return to_string(scalar);
    }
    return fmt::format("std::{}int{}_t", is_signed(scalar) ? "" : "u", 8 * scalar_size(scalar));
}

std::string cpp_integer(TypeKind scalar, std::uint64_t value) {
    const auto number = static_cast<std::int64_t>(value);
    if (!is_signed(scalar)) {
        return fmt::format("{}{}", value, number < 0 ? "U" : "");
    }
    // The lowest number's digits alone fit no signed type.
    return number == INT64_MIN ? fmt::format("({} - 1)", number + 1) : std::to_string(number);
}

CppTypes::CppTypes(const Interface& interface, const Snapshot& sources, std::string name_space,
                   CppNames& scope)
    : sources_(sources), name_space_(std::move(name_space)) {
    ShortNames short_names;
    ShortNames short_enumerators;
    for (const LayoutPtr& type : interface.types) {
        short_names.add(type->name);
        for (const Enumerator& enumerator : type->enumerators) {
            short_enumerators.add(type->is_scoped ? "" : qualified_enumerator(*type, enumerator));
        }
    }
    for (const LayoutPtr& type : interface.types) {
        const std::string wanted = type->name.empty()
                                       ? fmt::format("Unnamed{}", in_class_.size() + 1)
                                       : short_names.of(type->name);
        in_class_[type.get()] = type_names_.claim(scope.claim(wanted));
    }
    for (const LayoutPtr& type : interface.types) {
        members_ += fmt::format("    using {} = {};\n", value(*type), qualified(*type));
        if (!type->is_scoped) {
            add_enumerators(*type, short_enumerators, scope);
        }
    }
}

void CppTypes::add_enumerators(const Layout& enumeration, const ShortNames& short_names,
                               CppNames& scope) {
    const std::vector<std::string> names = enumerator_names(enumeration);
    // The class inherits them: with `using Side::LEFT`, GCC 12 crashes on a use in a template.
    const std::string holder = qualified(enumeration).substr(0, qualified(enumeration).rfind("::"));
    if (!names.empty()) {
        bases_ += (bases_.empty() ? " : public " : ", public ") + holder;
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string name = scope.claim(
            short_names.of(qualified_enumerator(enumeration, enumeration.enumerators[index])));
        const std::string type = value(enumeration);
        members_ += name == names[index] ? fmt::format("    using {}::{};\n", holder, name)
                                         : fmt::format("    static constexpr {0} {1} = {0}::{2};\n",
                                                       type, name, names[index]);
        enumerators_.emplace_back(name, type);
    }
}

std::string CppTypes::value(const Layout& type) const {
    const auto named = in_class_.find(&type);
    return named != in_class_.end()
               ? named->second
               : plain_type(type, [&](const Layout& element) { return value(element); });
}

std::string CppTypes::parameter(const Interface::Parameter& parameter) const {
    const Layout& type = *parameter.type;
    switch (parameter.kind) {
    case ParameterKind::buffer:
        return fmt::format("kiln::wrapper::Pointer<{}>", value(type));
    case ParameterKind::local:
        return fmt::format("kiln::wrapper::LocalPointer<{}>", value(type));
    case ParameterKind::image:
        return "const kiln::Image&";
    case ParameterKind::sampler:
        return "const kiln::Sampler&";
    default:
        break;
    }
    if (type.is(Kind::enumeration)) {
        return value(type);
    }
    const bool is_number = type.is(Kind::number) && type.scalar != TypeKind::float16;
    return is_number ? fmt::format("kiln::wrapper::Number<{}>", value(type))
                     : fmt::format("const {}&", value(type));
}

std::string CppTypes::qualified(const Layout& type) {
    if (!needs_definition(type)) {
        return plain_type(type, [&](const Layout& element) { return qualified(element); });
    }
    if (!qualified_.contains(&type)) {
        const std::string name = name_in_holder(type);
        const auto spell = [&](const Layout& field) { return qualified(field); };
        const std::string definition = type.is(Kind::enumeration)
                                           ? define_enum(type, name)
                                           : define_struct(type, name, type_names_, spell);
        qualified_[&type] = hold(type, definition) + "::" + name;
    }
    return qualified_.at(&type);
}

/// A file counts by its text, so that it is the same wherever it lies.
std::string CppTypes::hold(const Layout& type, const std::string& definition) {
    const auto file = std::ranges::find(sources_.files, type.file, &Snapshot::File::name);
    const std::string name_space = file == sources_.files.begin() ? name_space_ : "";
    const std::string hash =
        base::Digest::of(fmt::format("{}\n{}\n{}\n{}", name_space, type.name, definition,
                                     file != sources_.files.end() ? file->text : type.file))
            .hex()
            .substr(0, 16);
    const std::string holder = fmt::format("struct kiln_type_{} {{\n{}}};\n", hash, definition);
    holders_ += fmt::format("#ifndef KILN_TYPE_{0}\n#define KILN_TYPE_{0}\n{1}#endif\n\n", hash,
                            in_namespace(holder, name_space));
    return fmt::format("{}{}::kiln_type_{}", name_space.empty() ? "" : "::", name_space, hash);
}

} // namespace kiln::cli
