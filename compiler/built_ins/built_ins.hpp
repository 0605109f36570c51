#pragma once

#include "compiler/tree/tree.hpp"

#include <span>

namespace clc {

/// One signature of a function.
struct Overload {
    const Type* result;
    std::vector<QualifiedType> parameters;
    /// Whether arguments may be converted to fit. False for `as_int` and the like, which
    /// reinterpret bits.
    bool converts = true;
    /// The function, if it is the program's own; null for a built-in.
    const Function* function = nullptr;
};

/// A built-in function with all its signatures.
struct BuiltInOverloads {
    BuiltIn built_in{};
    /// Their pointer parameters stand for any address space.
    std::vector<Overload> overloads{};
};

/// Looks a name up in the table of built-ins. If it is not there, it has no overloads.
BuiltInOverloads find_built_in(const std::string& name, Types& types);

} // namespace clc
