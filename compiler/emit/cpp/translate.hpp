// Emits a tree as C++, for CUDA or for the host. The text has the built-ins that the program uses
// in the namespace `cl`, and the program in `user`. A kernel becomes a device function, since other
// kernels may call it, and an entry point that calls that; see entry_points.hpp. In outline,
// `kernel void k(global int* x)` becomes
//
//     __device__ void k(const cl::Range kiln_range, int *x) { ... }
//     namespace kernel {
//     __global__ void k(int *x, const cl::Range kiln_range) { user::k(kiln_range, x); }
//     }
#pragma once

#include "compiler/emit/cpp/entry_points.hpp"

namespace clc::cpp {

struct Translation {
    std::string source;
    std::vector<EntryPoint> kernels;
};

struct TranslationOptions {
    Target target = Target::cuda;
    /// Whether the compiler reads the host's C headers, whose macros must then be undefined.
    bool has_host_macros = false;
};

/// Takes a program that has been through `run_passes` and `hoist_jumping_blocks`. Throws Error for
/// what the target can't express.
Translation translate(const Tokens& tokens, const Unit& unit, TranslationOptions options);

} // namespace clc::cpp
