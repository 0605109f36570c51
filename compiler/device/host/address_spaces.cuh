// Where a pointer points. Private memory is a work-item's stack, and local memory its thread's.
#pragma once

#include "target/range.cuh"

// It may say no of what is local, for a caller that only saves time by knowing.
inline bool is_known_local(const void*) { return false; }

#ifdef _WIN32
template <class T> void note_local(const T&) {}
inline bool is_local_variable(const void* pointer) {
    return kiln_services->is_thread_variable(kiln_services, pointer);
}
#else
// A program's local variables lie together, with no other memory between them.
static thread_local ulong first_local = ~0ULL, last_local = 0;
template <class T> void note_local(const T& variable) {
    first_local = ::min(first_local, (ulong)&variable);
    last_local = ::max(last_local, (ulong)&variable + sizeof variable);
}
inline bool is_local_variable(const void* pointer) {
    return (ulong)pointer >= first_local && (ulong)pointer <= last_local;
}
#endif

inline bool is_local(Range range, const void* pointer) {
    const ulong address = (ulong)pointer;
    const ulong arguments = (ulong)range.group->local_memory;
    return is_local_variable(pointer) ||
           (arguments != 0 && address - arguments < kiln_host::local_memory_size);
}

// Not inlined, so that its own frame is below all of the work-item's.
__attribute__((noinline)) static bool is_private(Range range, const void* pointer) {
    return (ulong)pointer >= (ulong)__builtin_frame_address(0) &&
           (ulong)pointer < (ulong)range.group->stack_end;
}
