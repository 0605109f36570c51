// What an application needs to know of a program to call it: its kernels, types and constants.
#pragma once

#include "core/types/layout.hpp"

#include <kiln/signature.hpp>

namespace kiln::types {

struct Interface {
    struct Parameter {
        /// May be empty.
        std::string name;
        /// Its type as the source would spell it.
        std::string spelling;
        ParameterKind kind;
        /// Of the value, or of what it points to.
        LayoutPtr type;
    };

    struct Kernel {
        /// As `Program::kernel` takes it.
        std::string name;
        std::vector<Parameter> parameters{};
    };

    /// A macro, or a `const` variable of C++.
    struct Constant {
        std::string name;
        /// A scalar or a vector; null for a string.
        LayoutPtr type{};
        /// For each lane an integer, extended by its sign, or the bits of a double.
        std::vector<std::uint64_t> lanes{};
        std::string text{};
        /// It is C++'s `char`, rather than a small number.
        bool is_character = false;
    };

    struct Alias {
        std::string name;
        LayoutPtr type;
    };

    std::vector<Kernel> kernels;
    /// The structs, unions and enums, each once. Every use of one is the same pointer.
    std::vector<LayoutPtr> types;
    std::vector<Alias> aliases;
    std::vector<Constant> constants;
};

} // namespace kiln::types
