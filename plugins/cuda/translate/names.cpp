#include "cuda/translate/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::cuda {
namespace {

using clc::Scalar;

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

bool is_of_the_compiler(const std::string& name) {
    return name.size() > 1 && name[0] == '_' &&
           (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
}

} // namespace

Names::Names(const clc::Tokens& tokens, const clc::Unit& unit, Library& library)
    : unit_(unit), library_(library) {
    for (const clc::Token& token : tokens.list) {
        if (token.kind == clc::Token::Kind::identifier) {
            taken_.insert(token.text);
        }
    }
}

std::string Names::unused_name(std::string name) {
    const std::size_t stem = name.size();
    for (std::size_t count = 2; !taken_.insert(name).second; ++count) {
        name.resize(stem);
        name += std::to_string(count);
    }
    return name;
}

bool Names::is_free(const std::string& name) {
    return !is_of_the_compiler(name) && !is_reserved(name);
}

std::string Names::identifier(const std::string& name) {
    if (is_free(name) && unit_.types.built_in(name) == nullptr) {
        return name;
    }
    std::string& renamed = renamed_[name];
    if (renamed.empty()) {
        renamed = unused_name(is_of_the_compiler(name) ? "own" + name : name + '_');
    }
    return renamed;
}

std::string Names::of(const clc::Variable& variable) {
    if (!variable.name.empty()) {
        return identifier(variable.name);
    }
    std::string& name = own_names_[&variable];
    if (name.empty()) {
        name = unused_name(fmt::format("unnamed_{}", own_names_.size()));
    }
    return name;
}

std::string Names::of(const clc::Function& function) {
    std::string& name = own_names_[&function];
    if (name.empty()) {
        // Overloads may differ only in address spaces, which C++ doesn't have.
        name = identifier(function.name);
        name = function_names_.insert(name).second ? name : unused_name(name + '_');
    }
    return name;
}

std::string Names::of(const clc::Record& record, const clc::Field& field) {
    return field.name.empty() ? fmt::format("kiln_member_{}", &field - record.fields.data())
                              : identifier(field.name);
}

std::string Names::of(const clc::Record& record) {
    std::string& name = own_names_[&record];
    if (name.empty()) {
        // All records are declared in one scope.
        name = identifier(record.name.empty() ? "Unnamed" : record.name);
        name = record_names_.insert(name).second ? name : unused_name(name + '_');
    }
    return (record.is_union ? "union " : "struct ") + name;
}

std::string Names::number(const clc::Type& type) {
    std::string name(name_of(type.scalar));
    if (type.scalar == Scalar::int8) {
        // Plain char follows the host's, which is unsigned on ARM.
        name = "signed char";
    } else if (name.starts_with('u') || type.scalar == Scalar::float16) {
        scalar_aliases_[name] = library_.use(name);
    }
    if (type.is_scalar()) {
        return name;
    }
    std::string alias = clc::to_string({&type});
    if (!vector_aliases_.contains(alias)) {
        for (unsigned lane = 0; lane < type.width; ++lane) {
            name += fmt::format(", {}", lane);
        }
        vector_aliases_[alias] = library_.use("Vec") + '<' + name + '>';
    }
    return alias;
}

std::string Names::declare(const clc::QualifiedType& type, const std::string& declarator) {
    if (type->is(clc::Type::Kind::array)) {
        const std::string length = type->length ? std::to_string(*type->length) : "";
        const bool needs_parentheses = declarator.starts_with('*');
        return declare(type->element, (needs_parentheses ? '(' + declarator + ')' : declarator) +
                                          '[' + length + ']');
    }
    const std::string qualifiers =
        std::string(is_read_only(type) ? "const " : "") + (type.is_volatile ? "volatile " : "");
    if (type->is(clc::Type::Kind::pointer)) {
        return declare(type->element,
                       '*' + qualifiers + (type.is_restrict ? "__restrict__ " : "") + declarator);
    }
    std::string base = "void";
    if (type->is(clc::Type::Kind::number)) {
        base = number(*type.type);
    } else if (type->is(clc::Type::Kind::record)) {
        base = of(*type->record);
    } else if (type->is(clc::Type::Kind::image)) {
        base = library_.use("Image") + (type->name == "image3d_t" ? "<3>" : "<2>");
    } else if (type->is(clc::Type::Kind::sampler) || type->is(clc::Type::Kind::event)) {
        base = number(*types_.number(Scalar::uint32));
    }
    return qualifiers + base + (declarator.empty() ? "" : " ") + declarator;
}

clc::QualifiedType Names::writable(clc::QualifiedType type) {
    if (type->is(clc::Type::Kind::array)) {
        type.type = types_.array_of(writable(type->element), type->length);
    }
    type.is_const = false;
    type.space = clc::AddressSpace::unnamed;
    return type;
}

std::string Names::aliases() const {
    std::string text;
    for (const auto* const aliases : {&scalar_aliases_, &vector_aliases_}) {
        for (const auto& [name, meaning] : *aliases) {
            text += fmt::format("using {} = {};\n", name, meaning);
        }
    }
    return text;
}

} // namespace kiln::cuda
