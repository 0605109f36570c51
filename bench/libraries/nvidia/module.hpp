#pragma once

#include "../problems.hpp"

/// What the module of NVIDIA's libraries offers. It is apart, so that kiln-bench starts with no
/// CUDA. Each function returns 0 or the library's error.
extern "C" {

int nvidia_start(int device, void* stream);
/// With no `scratch`, these only set `scratch_size`.
int nvidia_array(void* scratch, std::size_t* scratch_size,
                 const bench::ArrayProblem<void*>* problem, void* stream);
int nvidia_sort(void* scratch, std::size_t* scratch_size, const bench::ArrayProblem<void*>* problem,
                void* stream);
/// One plan at a time.
int nvidia_plan_fft(const bench::FourierProblem* problem);
int nvidia_fft(void* in, void* out, bool is_inverse);
int nvidia_matmul(const bench::ProductProblem* problem, const void* a, const void* b, void* c);
}
