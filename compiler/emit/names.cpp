#include "compiler/emit/names.hpp"

#include <fmt/core.h>

namespace clc {

Names::Names(const Tokens& tokens, const Unit& unit, IsFree is_free)
    : tokens_(tokens), unit_(unit), is_free_(is_free) {
    // The kernels come first, since a driver finds them by their names.
    for (const Function* const kernel : unit.kernels) {
        of(*kernel);
    }
}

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
    if (!variable.name.empty() && !variable.is_hoisted) {
        return variable.at_program_scope ? at_program_scope(&variable, variable.name)
                                         : identifier(variable.name);
    }
    std::string& name = own_names_[&variable];
    if (name.empty()) {
        name = unused_name(variable.is_hoisted ? "static_" + variable.name
                                               : fmt::format("unnamed_{}", own_names_.size()));
    }
    return name;
}

// Overloads get names of their own too. They may differ only in address spaces, which not every
// language has.
std::string Names::of(const Function& function) {
    return at_program_scope(&function, function.name);
}

std::string Names::at_program_scope(const void* owner, const std::string& wanted) {
    std::string& name = own_names_[owner];
    if (name.empty()) {
        name = identifier(wanted);
        name = program_names_.insert(name).second ? name : unused_name(name + '_');
    }
    return name;
}

std::string Names::of(const Record& record, const Field& field) {
    // In C++, a member of an unnamed union can't have the name of the struct around it.
    if (field.name.empty() || of(record).ends_with(' ' + identifier(field.name))) {
        return fmt::format("kiln_member_{}", &field - record.fields.data());
    }
    return identifier(field.name);
}

std::string Names::of(const Record& record) {
    std::string& name = own_names_[&record.original()];
    if (name.empty()) {
        // All records are declared in one scope.
        name = identifier(record.name.empty() ? "Unnamed" : record.name);
        name = record_names_.insert(name).second ? name : unused_name(name + '_');
    }
    return (record.is_union ? "union " : "struct ") + name;
}

std::vector<const Record*> distinct_records(const Unit& unit) {
    std::vector<const Record*> records;
    std::set<const Record*> originals;
    for (const Record* const record : unit.records) {
        if (originals.insert(&record->original()).second) {
            records.push_back(record);
        }
    }
    return records;
}

std::string array_declarator(const Type& array, const std::string& declarator) {
    return fmt::format("{}[{}]", declarator.starts_with('*') ? '(' + declarator + ')' : declarator,
                       array.length ? std::to_string(*array.length) : "");
}

} // namespace clc
