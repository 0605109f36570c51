#pragma once

#include "compiler/tree/tree.hpp"

namespace kiln::cuda {

struct Translation {
    struct Kernel {
        const clc::Function* function;
        /// What its symbol starts with.
        std::string symbol_prefix;
        /// Whether it skips the threads of a last group that lie outside the range.
        bool is_guarded;
    };

    std::string source;
    std::vector<Kernel> kernels;
};

/// Writes a program that has no errors as CUDA C++. Each kernel takes an offset into dynamic shared
/// memory for each local pointer, and a HiddenRange at the end. With `has_host_macros`, it first
/// undefines the program's names. Throws clc::Error.
Translation translate(const clc::Tokens& tokens, const clc::Unit& unit, bool has_host_macros);

} // namespace kiln::cuda
