#pragma once

#include "compiler/tree/tree.hpp"

namespace clc::cpp {

struct Translation {
    struct Kernel {
        const Function* function;
        /// What its symbol starts with.
        std::string symbol_prefix;
        /// Whether it skips the threads of a last group that lie outside the range.
        bool is_guarded;
    };

    std::string source;
    std::vector<Kernel> kernels;
};

/// Writes a program that has been through `run_passes` as CUDA C++. Each kernel takes an offset
/// into dynamic shared memory for each local pointer, and a HiddenRange at the end. With
/// `has_host_macros`, it first undefines the program's names. Throws Error.
Translation translate(const Tokens& tokens, const Unit& unit, bool has_host_macros);

} // namespace clc::cpp
