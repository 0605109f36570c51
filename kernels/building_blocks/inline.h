#pragma once

// An array stays in registers only if every function that it is passed to is inlined.
#define INLINE static inline __attribute__((always_inline))

#define JOIN_AS_IS(first, second) first##second
#define JOIN(first, second) JOIN_AS_IS(first, second)

INLINE bool is_aligned(global const void* address, size_t alignment) {
    return (size_t)address % alignment == 0;
}
