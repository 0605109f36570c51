#pragma once

#include "compiler/tree/tree.hpp"

#include <span>

namespace clc {

/// One form of a function.
struct Overload {
    const Type* result;
    std::vector<QualifiedType> parameters;
    /// False if it takes the bits of its arguments as they are.
    bool converts = true;
    /// For one of the program's own.
    const Function* function = nullptr;
};

struct BuiltInOverloads {
    BuiltIn built_in{};
    /// Their pointer parameters stand for any address space.
    std::vector<Overload> overloads{};
};

/// Looks a name up in the table of built-ins. If it is not there, it has no overloads.
BuiltInOverloads find_built_in(const std::string& name, Types& types);

} // namespace clc
