// Emits a tree as CUDA C++. The text has the built-ins that the program uses in the namespace `cl`,
// and the program in `user`. A kernel becomes a device function, since other kernels may call it,
// and an entry point that calls that. In outline, `kernel void k(global int* x)` becomes
//
//     __device__ void k(const cl::Range kiln_range, int *x) { ... }
//     namespace kernel {
//     __global__ void k(int *x, const cl::Range kiln_range) { user::k(kiln_range, x); }
//     }
#pragma once

#include "compiler/tree/tree.hpp"

namespace clc::cpp {

struct Translation {
    struct Kernel {
        const Function* function;
        /// The start of its entry point's mangled name, up to the parameters.
        std::string symbol_prefix;
        /// Whether threads beyond the range return at once, so that the last block may be partial.
        bool is_guarded;
    };

    std::string source;
    std::vector<Kernel> kernels;
};

/// Takes a program that has been through `run_passes`. For each `local` pointer, an entry point
/// takes an offset into dynamic shared memory. Its last parameter is the Range of
/// compiler/device/work_items/range.cuh. Set `has_host_macros` if the compiler reads the host's C
/// headers, whose macros must then be undefined. Throws Error for what C++ can't express.
Translation translate(const Tokens& tokens, const Unit& unit, bool has_host_macros);

} // namespace clc::cpp
