// Turns preprocessed CUDA C++ into C++, where no macro could. Every line keeps its number.
//
//     __global__ __launch_bounds__(64) void k() {     void k() { static const char kiln_kernel[65];
//     extern __shared__ float tile[];                 float (&tile)[] = kiln_host::DynamicShared();
//     __constant__ int table[4];                      __attribute__((used)) int table[4];
//     asm("mov.u32 ...");                             a call that the compiler refuses, if it stays
//
// The compiler emits a `kiln_kernel` for each kernel that there really is, also for each instance
// of a template. Its symbol tells the kernel's, and its size the launch bounds.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace kiln::host {

inline constexpr std::string_view kernel_marker = "kiln_kernel";

struct Rewritten {
    std::string text;
    /// Every word in the declarations of `__device__` and `__constant__` variables.
    std::set<std::string, std::less<>> variable_names;
};

Rewritten rewrite_cuda_cpp(std::string_view preprocessed);

} // namespace kiln::host
