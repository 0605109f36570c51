// C11's atomic functions.
#pragma once

#include "atomics/orders.cuh"
#include "integers/atomics.cuh"
#include "target/address_spaces.cuh"

// Runs `operation` with the fences that its order needs. Local memory is only the group's.
template <class Operation>
__device__ __forceinline__ auto ordered(const void* place, uint order, uint scope,
                                        Operation operation) {
    scope = order != relaxed && is_known_local(place) ? in_group : scope;
    if (order >= release) {
        fence(scope);
    }
    const auto result = operation();
    if (order == acquire || order > release) {
        fence(scope);
    }
    return result;
}

template <class T> __device__ Bits<T> load_bits(const T* place) {
    return *(const volatile Bits<T>*)place;
}

// Returns the bits that were there.
template <class T> __device__ Bits<T> swap_if(T* place, Bits<T> expected, T value) {
    if constexpr (sizeof(T) == 2) {
        // Only the newer GPUs have this for 16 bits, so it works on the word around them.
        uint* const word = (uint*)((char*)place - ((ulong)place & 2));
        const uint shift = ((ulong)place & 2) * 8;
        uint seen = load_bits(word);
        for (uint before = ~seen; seen != before && ushort(seen >> shift) == expected;) {
            before = seen;
            seen = atomicCAS(word, before, before ^ uint(expected ^ as<ushort>(value)) << shift);
        }
        return seen >> shift;
    } else {
        return atomic_cmpxchg((Bits<T>*)place, expected, as<Bits<T>>(value));
    }
}

// Replaces the value by `change` of it, and returns the old one.
template <class T, class Change> __device__ T replace(T* place, Change change) {
    Bits<T> seen = load_bits(place);
    for (Bits<T> before = ~seen; seen != before;) {
        before = seen;
        seen = swap_if(place, before, change(as<T>(before)));
    }
    return as<T>(seen);
}

template <class T> __device__ T exchange(T* place, T value) {
    if constexpr (sizeof(T) == 2) {
        return replace(place, [=](T) { return value; });
    } else {
        return as<T>(atomic_xchg((Bits<T>*)place, as<Bits<T>>(value)));
    }
}

template <class T> __device__ T fetch_add(T* place, T value) {
    if constexpr (!is_real<T>) {
        return atomic_add(place, value);
    } else if constexpr (requires { atomicAdd(place, value); } && sizeof(T) > 2) {
        return atomicAdd(place, value);
    } else {
        return replace(place, [=](T old) { return old + value; });
    }
}
template <class T> __device__ T fetch_sub(T* place, T value) {
    if constexpr (is_real<T>) {
        return fetch_add(place, -value);
    } else {
        return atomic_sub(place, value);
    }
}

// As with fmin and fmax, a NaN loses to any number.
#define KILN_FETCH_EXTREME(name, op)                                                               \
    template <class T> __device__ T fetch_##name(T* place, T value) {                              \
        if constexpr (is_real<T>) {                                                                \
            return replace(place,                                                                  \
                           [=](T old) { return value op old || old != old ? value : old; });       \
        } else {                                                                                   \
            return atomic_##name(place, value);                                                    \
        }                                                                                          \
    }
KILN_FETCH_EXTREME(min, <)
KILN_FETCH_EXTREME(max, >)

// The form with no `_explicit` is the same function, with its defaults.
#define KILN_PLAIN_FORM(name)                                                                      \
    template <class... All> __device__ auto name(All... given) { return name##_explicit(given...); }
#define KILN_C11_UPDATE(name, operation)                                                           \
    template <class T>                                                                             \
    __device__ T name##_explicit(T* place, T value, uint order = sequential,                       \
                                 uint scope = in_device) {                                         \
        return ordered(place, order, scope, [=] { return operation(place, value); });              \
    }                                                                                              \
    KILN_PLAIN_FORM(name)
KILN_C11_UPDATE(atomic_exchange, exchange)
KILN_C11_UPDATE(atomic_fetch_add, fetch_add)
KILN_C11_UPDATE(atomic_fetch_sub, fetch_sub)
KILN_C11_UPDATE(atomic_fetch_min, fetch_min)
KILN_C11_UPDATE(atomic_fetch_max, fetch_max)
KILN_C11_UPDATE(atomic_fetch_and, atomic_and)
KILN_C11_UPDATE(atomic_fetch_or, atomic_or)
KILN_C11_UPDATE(atomic_fetch_xor, atomic_xor)

template <class T> __device__ void atomic_init(T* place, T value) { *place = value; }

template <class T>
__device__ T atomic_load_explicit(const T* place, uint order = sequential, uint scope = in_device) {
    return as<T>(ordered(place, order, scope, [=] { return load_bits(place); }));
}
KILN_PLAIN_FORM(atomic_load)

template <class T>
__device__ void atomic_store_explicit(T* place, T value, uint order = sequential,
                                      uint scope = in_device) {
    ordered(place, order, scope, [=] { return *(volatile Bits<T>*)place = as<Bits<T>>(value), 0; });
}
KILN_PLAIN_FORM(atomic_store)

template <class T>
__device__ bool
atomic_compare_exchange_strong_explicit(T* place, T* expected, T value, uint order = sequential,
                                        uint /*on_failure*/ = sequential, uint scope = in_device) {
    const auto wanted = as<Bits<T>>(*expected);
    const auto seen = ordered(place, order, scope, [=] { return swap_if(place, wanted, value); });
    if (seen != wanted) {
        *expected = as<T>(seen);
    }
    return seen == wanted;
}
template <class... All> __device__ bool atomic_compare_exchange_weak_explicit(All... given) {
    return atomic_compare_exchange_strong_explicit(given...);
}
KILN_PLAIN_FORM(atomic_compare_exchange_strong)
KILN_PLAIN_FORM(atomic_compare_exchange_weak)

template <class... Rest>
__device__ bool atomic_flag_test_and_set_explicit(int* flag, Rest... rest) {
    return atomic_exchange_explicit(flag, 1, rest...) != 0;
}
template <class... Rest> __device__ void atomic_flag_clear_explicit(int* flag, Rest... rest) {
    atomic_store_explicit(flag, 0, rest...);
}
KILN_PLAIN_FORM(atomic_flag_test_and_set)
KILN_PLAIN_FORM(atomic_flag_clear)

__device__ inline void atomic_work_item_fence(uint flags, uint order, uint scope) {
    constexpr uint local_fence = 1;
    if (order != relaxed) {
        fence(flags == local_fence ? in_group : scope);
    }
}
