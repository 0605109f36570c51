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
    /// For a built-in, its index in `BuiltInOverloads::built_ins`.
    std::size_t built_in = 0;
};

/// A built-in function with all its signatures.
struct BuiltInOverloads {
    /// One for each row of the table that has the name.
    std::vector<BuiltIn> built_ins{};
    /// Their pointer parameters stand for any address space.
    std::vector<Overload> overloads{};
};

/// Looks a name up in the table of built-ins. If it is not there, it has no overloads.
BuiltInOverloads find_built_in(const std::string& name, Types& types);

/// The value of a name that OpenCL C gives a constant, such as `memory_order_relaxed` or
/// `HALF_MAX`. These are no macros, so a program may give the names a meaning of its own.
std::optional<Expression> find_named_constant(std::string_view name, const Types& types);

} // namespace clc
