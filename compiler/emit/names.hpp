#pragma once

#include "compiler/tree/tree.hpp"

#include <unordered_set>

namespace clc {

/// What a program's own things are called in the emitted text. A name stays as it is, unless the
/// target language has a use for it, or two things that now share a scope have it.
class Names {
public:
    /// Says whether the target language leaves a name to programs.
    using IsFree = bool (*)(const std::string& name);

    Names(const Tokens& tokens, const Unit& unit, IsFree is_free)
        : tokens_(tokens), unit_(unit), is_free_(is_free) {}

    /// A variable, a field or a label.
    std::string identifier(const std::string& name);
    std::string of(const Variable& variable);
    std::string of(const Function& function);
    std::string of(const Record& record, const Field& field);
    /// With "struct" or "union" before it.
    std::string of(const Record& record);

    /// `name`, with a number after it if the program has it already.
    std::string unused_name(std::string name);

private:
    const Tokens& tokens_;
    const Unit& unit_;
    IsFree is_free_;
    /// Every name in the program, once the first new one is needed.
    std::unordered_set<std::string> taken_;
    std::map<std::string, std::string> renamed_;
    std::map<const void*, std::string> own_names_;
    std::set<std::string> function_names_;
    std::set<std::string> record_names_;
};

/// An array's declarator around `declarator`, as `(*p)[3]` is around `*p`.
std::string array_declarator(const Type& array, const std::string& declarator);

} // namespace clc
