#pragma once

#include "compiler/tree/tree.hpp"

#include <span>

namespace clc {

/// One form of a function.
struct Overload {
    const Type* result;
    std::vector<QualifiedType> parameters;
    /// For a built-in, as in Expression.
    std::string_view name{};
    Rounding rounding = Rounding::unnamed;
    bool lanewise = false;
    /// For one of the program's own.
    const Function* function = nullptr;
};

/// Every form of the built-in of that name, which is none if there is no such built-in. Their
/// pointer parameters stand for any address space.
std::vector<Overload> built_in_overloads(std::string_view name, Types& types);

/// The same, for those with a type, a width or a rounding in their name: conversions, loads and
/// stores.
std::vector<Overload> built_in_family_overloads(std::string_view name, Types& types);

} // namespace clc
