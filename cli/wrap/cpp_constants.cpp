#include "cli/wrap/cpp_constants.hpp"

#include "compiler/emit/literals.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace kiln::cli {
namespace {

std::string cpp_number(TypeKind scalar, std::uint64_t bits) {
    if (scalar == TypeKind::boolean) {
        return bits != 0 ? "true" : "false";
    }
    if (scalar < TypeKind::float16) {
        return cpp_integer(scalar, bits);
    }
    const auto value = std::bit_cast<double>(bits);
    if (scalar == TypeKind::float16) {
        return fmt::format("kiln::half::from_bits({:#x})", half(value).bits());
    }
    if (!std::isfinite(value)) {
        return fmt::format("{}std::numeric_limits<{}>::{}()", value < 0 ? "-" : "",
                           to_string(scalar), std::isnan(value) ? "quiet_NaN" : "infinity");
    }
    return clc::floating_literal(
        scalar == TypeKind::float32 ? clc::Scalar::float32 : clc::Scalar::float64, value);
}

std::string define(const Interface::Constant& constant, const std::string& name,
                   const CppTypes& types) {
    if (!constant.type) {
        return fmt::format("    static constexpr char {}[] = {};\n", name,
                           cpp_string(constant.text));
    }
    const Layout& type = *constant.type;
    const bool is_vector = type.is(Layout::Kind::vector);
    std::vector<std::string> lanes;
    lanes.reserve(constant.lanes.size());
    for (const std::uint64_t lane : constant.lanes) {
        lanes.push_back(cpp_number(is_vector ? type.element->scalar : type.scalar, lane));
    }
    const std::string spelled = constant.is_character ? "char" : types.value(type);
    std::string value = lanes.front();
    if (is_vector) {
        value = fmt::format("{{{}}}", fmt::join(lanes, ", "));
    } else if (constant.is_character || type.is(Layout::Kind::enumeration)) {
        value = fmt::format("static_cast<{}>({})", spelled, value);
    }
    return fmt::format("    static constexpr {} {} = {};\n", spelled, name, value);
}

std::string aliases(const Interface& interface, const CppTypes& types, CppNames& scope) {
    ShortNames short_names;
    for (const Interface::Alias& alias : interface.aliases) {
        short_names.add(alias.name);
    }
    std::string text;
    for (const auto& [qualified, type] : interface.aliases) {
        const std::string name = short_names.of(qualified);
        if (type->size != 0 && !type->is(Layout::Kind::pointer) && qualified != type->name &&
            !name.starts_with("__") && scope.try_claim(name)) {
            text += fmt::format("    using {} = {};\n", name, types.value(*type));
        }
    }
    return text;
}

} // namespace

std::string constants_and_aliases(const Interface& interface, const CppTypes& types,
                                  CppNames& scope) {
    ShortNames short_names;
    for (const Interface::Constant& constant : interface.constants) {
        short_names.add(constant.name);
    }
    // A constant whose own name is free must get it, and not lose it to another's underscore.
    std::vector<std::string> names;
    for (const Interface::Constant& constant : interface.constants) {
        const std::string name = short_names.of(constant.name);
        names.push_back(scope.try_claim(name) ? name : "");
    }
    std::string text = aliases(interface, types, scope);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Interface::Constant& constant = interface.constants[index];
        const std::string& name = names[index];
        text += define(constant, name.empty() ? scope.claim(short_names.of(constant.name)) : name,
                       types);
        if (!name.empty() && scope.try_claim(name + '_')) {
            text += define(constant, name + '_', types);
        }
    }
    for (const auto& [name, type] : types.enumerators()) {
        if (!name.ends_with('_') && scope.try_claim(name + '_')) {
            text += fmt::format("    static constexpr {0} {1}_ = {1};\n", type, name);
        }
    }
    return text;
}

} // namespace kiln::cli
