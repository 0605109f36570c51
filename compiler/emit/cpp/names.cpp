#include "compiler/emit/cpp/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clc::cpp {
namespace {

bool is_reserved(const std::string& name) {
    static const std::unordered_set<std::string_view> words{
        // Keywords of C++ alone.
        "alignas", "alignof", "and", "and_eq", "asm", "bitand", "bitor", "catch", "char8_t",
        "char16_t", "char32_t", "class", "co_await", "co_return", "co_yield", "compl", "concept",
        "const_cast", "consteval", "constexpr", "constinit", "decltype", "delete", "dynamic_cast",
        "explicit", "export", "final", "friend", "import", "module", "mutable", "namespace", "new",
        "noexcept", "not", "not_eq", "nullptr", "operator", "or", "or_eq", "protected", "public",
        "reinterpret_cast", "requires", "static_assert", "static_cast", "template", "this",
        "thread_local", "throw", "try", "typeid", "typename", "typeof", "using", "virtual",
        "wchar_t", "xor", "xor_eq",
        // NVRTC's macros.
        "NULL", "assert", "offsetof", "va_arg", "va_copy", "va_end", "va_start",
        // The translation's namespaces.
        "cl", "user"};
    constexpr std::array prefixes{"cuda", "CUDA", "CU_", "NV", "kiln_", "KILN_"};
    return words.contains(name) || std::ranges::any_of(prefixes, [&](const char* start) {
               return name.starts_with(start);
           });
}

/// Whether C++ reserves it for the implementation, as it does `__x` and `_X`.
bool is_of_the_compiler(const std::string& name) {
    return name.size() > 1 && name[0] == '_' &&
           (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
}

} // namespace

bool CppNames::is_free(const std::string& name) {
    return !is_of_the_compiler(name) && !is_reserved(name);
}

std::string CppNames::number(const Type& type) {
    std::string name(name_of(type.scalar));
    if (type.scalar == Scalar::int8) {
        // Plain char follows the host's, which is unsigned on ARM.
        name = "signed char";
    } else if (type.scalar == Scalar::int64) {
        // A plain long has 32 bits on Windows.
        name = "long long";
    } else if (type.scalar == Scalar::float16) {
        scalar_aliases_[name] = device_code_.use(device::half);
    } else if (name.starts_with('u')) {
        scalar_aliases_[name] = device_code_.use(DeviceName{name, "types/scalars.cuh"});
    }
    if (type.is_scalar()) {
        return name;
    }
    std::string alias = (is_vector_width(type.width) ? "" : "kiln_") + to_string({&type});
    if (!vector_aliases_.contains(alias)) {
        for (unsigned lane = 0; lane < type.width; ++lane) {
            name += fmt::format(", {}", lane);
        }
        vector_aliases_[alias] = device_code_.use(device::vector) + '<' + name + '>';
    }
    return alias;
}

std::string CppNames::declare(const QualifiedType& type, const std::string& declarator) {
    if (type->is(Type::Kind::array)) {
        return declare(type->element, array_declarator(*type.type, declarator));
    }
    const std::string qualifiers =
        std::string(is_read_only(type) ? "const " : "") + (type.is_volatile ? "volatile " : "");
    if (type->is(Type::Kind::pointer)) {
        return declare(type->element,
                       '*' + qualifiers + (type.is_restrict ? "__restrict__ " : "") + declarator);
    }
    std::string base = "void";
    if (type->is(Type::Kind::number)) {
        base = number(*type.type);
    } else if (type->is(Type::Kind::record)) {
        base = of(*type->record);
    } else if (type->is(Type::Kind::image)) {
        base = fmt::format("{}<cl::{}>", device_code_.use(device::image), type->name);
    } else if (type->is(Type::Kind::sampler) || type->is(Type::Kind::event)) {
        base = number(*types_.number(Scalar::uint32));
    }
    return qualifiers + base + (declarator.empty() ? "" : " ") + declarator;
}

QualifiedType CppNames::writable(QualifiedType type) {
    if (type->is(Type::Kind::array)) {
        type.type = types_.array_of(writable(type->element), type->length);
    }
    type.is_const = false;
    type.space = AddressSpace::unnamed;
    return type;
}

std::string CppNames::aliases() const {
    std::string text;
    for (const auto* const aliases : {&scalar_aliases_, &vector_aliases_}) {
        for (const auto& [name, meaning] : *aliases) {
            text += fmt::format("using {} = {};\n", name, meaning);
        }
    }
    return text;
}

} // namespace clc::cpp
