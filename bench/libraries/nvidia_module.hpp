#pragma once

#include <cstddef>

/// What nvidia_module.cu offers. It is a module of its own, so that kiln-bench starts with no CUDA.
/// Each function returns 0 or the library's error.
extern "C" {

int nvidia_start(int device, void* stream);
/// With no `scratch`, these only set `scratch_size`.
int nvidia_sum(void* scratch, std::size_t* scratch_size, const float* in, float* result, int count);
int nvidia_inclusive_sum(void* scratch, std::size_t* scratch_size, const float* in, float* out,
                         int count);
/// One plan at a time.
int nvidia_plan_fft(int length, int batch);
int nvidia_fft(void* in, void* out);
int nvidia_matmul(const float* a, const float* b, float* c, int size);
}
