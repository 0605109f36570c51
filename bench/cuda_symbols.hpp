#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

// kiln-bench must start where there is no CUDA. cuda.h maps each name to its current symbol.
#define BENCH_QUOTE(name) #name
#define BENCH_FIND(library, name) find_symbol<decltype(&(name))>(library, BENCH_QUOTE(name))

namespace bench {

template <class Function> Function find_symbol(void* library, const char* name) {
    void* const symbol = library != nullptr ? ::dlsym(library, name) : nullptr;
    if (symbol == nullptr) {
        throw std::runtime_error(std::string("the baseline can't find ") + name);
    }
    return reinterpret_cast<Function>(symbol);
}

inline void check_cuda(int result) {
    if (result != 0) {
        throw std::runtime_error("a raw CUDA call gave " + std::to_string(result));
    }
}

} // namespace bench
