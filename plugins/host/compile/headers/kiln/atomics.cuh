// CUDA's atomic functions, for every type that the compiler has atomics of.
#pragma once

#include "kiln/runtime.cuh"

namespace kiln_host {

// Replaces the value by `change` of it, and returns the old one.
template <class T, class Change> inline T update(T* place, const Change& change) {
    T old;
    __atomic_load(place, &old, __ATOMIC_RELAXED);
    for (T next = change(old); !__atomic_compare_exchange(place, &old, &next, true,
                                                          __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);) {
        next = change(old);
    }
    return old;
}

template <class T>
inline auto add_atomically(T* place, T value, int) -> decltype(T(value % value)) {
    return __atomic_fetch_add(place, value, __ATOMIC_SEQ_CST);
}
template <class T> inline T add_atomically(T* place, T value, long) {
    return update(place, [=](T old) { return T(old + value); });
}

} // namespace kiln_host

// Each comes for the device, for the block and for the system, which are all one here.
#define KILN_ATOMIC(name, parameters, ...)                                                         \
    template <class T> inline T name parameters { __VA_ARGS__; }                                   \
    template <class T> inline T name##_block parameters { __VA_ARGS__; }                           \
    template <class T> inline T name##_system parameters { __VA_ARGS__; }
#define KILN_ATOMIC_OF(name, ...)                                                                  \
    KILN_ATOMIC(name, (T * place, kiln_host::Same<T> value), return __VA_ARGS__)
#define KILN_ATOMIC_UPDATE(name, next)                                                             \
    KILN_ATOMIC_OF(name, kiln_host::update(place, [=](T old) { return T(next); }))

KILN_ATOMIC_OF(atomicAdd, kiln_host::add_atomically(place, value, 0))
KILN_ATOMIC_OF(atomicSub, __atomic_fetch_sub(place, value, __ATOMIC_SEQ_CST))
KILN_ATOMIC_OF(atomicAnd, __atomic_fetch_and(place, value, __ATOMIC_SEQ_CST))
KILN_ATOMIC_OF(atomicOr, __atomic_fetch_or(place, value, __ATOMIC_SEQ_CST))
KILN_ATOMIC_OF(atomicXor, __atomic_fetch_xor(place, value, __ATOMIC_SEQ_CST))
KILN_ATOMIC_UPDATE(atomicExch, value)
KILN_ATOMIC_UPDATE(atomicMin, value < old ? value : old)
KILN_ATOMIC_UPDATE(atomicMax, value > old ? value : old)
KILN_ATOMIC_UPDATE(atomicInc, old >= value ? 0 : old + 1)
KILN_ATOMIC_UPDATE(atomicDec, old == 0 || old > value ? value : old - 1)
KILN_ATOMIC(atomicCAS, (T * place, kiln_host::Same<T> expected, kiln_host::Same<T> value),
            __atomic_compare_exchange_n(place, &expected, value, false, __ATOMIC_SEQ_CST,
                                        __ATOMIC_SEQ_CST);
            return expected)
