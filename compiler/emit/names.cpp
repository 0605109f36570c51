#include "compiler/emit/names.hpp"

#include <fmt/core.h>

namespace clc {

std::string Names::unused_name(std::string name) {
    if (taken_.empty()) {
        for (const Token& token : tokens_.list) {
            if (token.kind == Token::Kind::identifier) {
                taken_.insert(token.text);
            }
        }
    }
    const std::size_t stem = name.size();
    for (std::size_t count = 2; !taken_.insert(name).second; ++count) {
        name.resize(stem);
        name += std::to_string(count);
    }
    return name;
}

std::string Names::identifier(const std::string& name) {
    if (is_free_(name) && unit_.types.built_in(name) == nullptr) {
        return name;
    }
    std::string& renamed = renamed_[name];
    if (renamed.empty()) {
        renamed = unused_name(name.starts_with('_') ? "own" + name : name + '_');
    }
    return renamed;
}

std::string Names::of(const Variable& variable) {
    if (!variable.name.empty()) {
        return identifier(variable.name);
    }
    std::string& name = own_names_[&variable];
    if (name.empty()) {
        name = unused_name(fmt::format("unnamed_{}", own_names_.size()));
    }
    return name;
}

std::string Names::of(const Function& function) {
    std::string& name = own_names_[&function];
    if (name.empty()) {
        // Overloads may differ only in address spaces, which not every language has.
        name = identifier(function.name);
        name = function_names_.insert(name).second ? name : unused_name(name + '_');
    }
    return name;
}

std::string Names::of(const Record& record, const Field& field) {
    return field.name.empty() ? fmt::format("kiln_member_{}", &field - record.fields.data())
                              : identifier(field.name);
}

std::string Names::of(const Record& record) {
    std::string& name = own_names_[&record];
    if (name.empty()) {
        // All records are declared in one scope.
        name = identifier(record.name.empty() ? "Unnamed" : record.name);
        name = record_names_.insert(name).second ? name : unused_name(name + '_');
    }
    return (record.is_union ? "union " : "struct ") + name;
}

std::string array_declarator(const Type& array, const std::string& declarator) {
    return fmt::format("{}[{}]", declarator.starts_with('*') ? '(' + declarator + ')' : declarator,
                       array.length ? std::to_string(*array.length) : "");
}

} // namespace clc
