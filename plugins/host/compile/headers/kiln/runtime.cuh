// A program's ties to the plugin and to the C library, and the barriers that go through them.
#pragma once

#include "kiln/kernel_interface.hpp"

#ifdef _WIN32
#define KILN_EXPORT extern "C" __attribute__((dllexport))
#else
#define KILN_EXPORT extern "C" __attribute__((visibility("default")))
#endif

// Across a barrier, other work-items change what a pointer points to. A compiler that knows of no
// barriers would take `restrict` to rule that out.
#define __restrict__
#define __restrict

extern "C" {
// Weak, since each part of a program that is compiled in parts has it.
#ifdef _WIN32
__attribute__((dllexport, selectany)) const kiln_host::Services* kiln_services = nullptr;

// What the compiler calls for the address of a thread_local variable.
__attribute__((used)) inline void* __emutls_get_address(void* variable) {
    return kiln_services->thread_variable(kiln_services, (kiln_host::ThreadVariable*)variable);
}

// Microsoft's own is older than C99.
int printf(const char*, ...) __asm__("__mingw_printf");
#else
__attribute__((visibility("default"), weak)) const kiln_host::Services* kiln_services;

int printf(const char*, ...);
#endif
void* memcpy(void*, const void*, decltype(sizeof 0)) noexcept;
void* memset(void*, int, decltype(sizeof 0)) noexcept;
}

namespace kiln_host {

// Keeps a template's argument from being deduced from a parameter.
template <class T> struct Identity {
    using type = T;
};
template <class T> using Same = typename Identity<T>::type;

template <bool> struct Enable {};
template <> struct Enable<true> : Identity<int> {};
template <bool condition> using If = typename Enable<condition>::type;

template <class To, class From> inline To bit_cast(const From& from) {
    To to;
    __builtin_memcpy((void*)&to, (const void*)&from, sizeof to);
    return to;
}

} // namespace kiln_host

#ifndef __CUDACC__
inline void __syncthreads() { kiln_services->barrier(0); }
inline void __trap() { kiln_services->fail("a work-item called __builtin_trap"); }
#endif

inline void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __threadfence(); }
// A work-group runs on one thread.
inline void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
