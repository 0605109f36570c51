// Reads and writes of the objects that plain C++ can't copy: those that are misaligned, as in a
// packed struct, and volatile structs and vectors.
#pragma once

#include "types/box.cuh"
#include "types/traits.cuh"

// Stands for an object of type T whose address is a multiple of `alignment`.
template <class T, int alignment, bool is_volatile> struct Access {
    using Word = typename Integers<(alignment < 8 ? alignment : 8)>::Unsigned;
    using Words = Box<Word[sizeof(T) / sizeof(Word)]>;
    char* bytes;

    __device__ T read() const {
        Words copy;
        if constexpr (is_volatile) {
            for (int at = 0; at < sizeof(T) / sizeof(Word); ++at) {
                copy.value[at] = ((volatile Word*)bytes)[at];
            }
        } else {
            memcpy(&copy, __builtin_assume_aligned(bytes, alignment), sizeof copy);
        }
        return as<T>(copy);
    }
    __device__ operator T() const { return read(); }

    __device__ T operator=(T value) const {
        const Words copy = as<Words>(value);
        if constexpr (is_volatile) {
            for (int at = 0; at < sizeof(T) / sizeof(Word); ++at) {
                ((volatile Word*)bytes)[at] = copy.value[at];
            }
        } else {
            memcpy(__builtin_assume_aligned(bytes, alignment), &copy, sizeof copy);
        }
        return value;
    }

// Compound assignments of scalars. Those of vectors, in vector.cuh, work on an Access already.
#define KILN_UPDATE(op)                                                                            \
    template <class Operand>                                                                       \
        requires(!__is_class(Operand))                                                             \
    __device__ T operator op(Operand operand) const {                                              \
        T value = read();                                                                          \
        return *this = (value op operand);                                                         \
    }
    // clang-format off
    KILN_UPDATE(+=) KILN_UPDATE(-=) KILN_UPDATE(*=) KILN_UPDATE(/=) KILN_UPDATE(%=)
    KILN_UPDATE(&=) KILN_UPDATE(|=) KILN_UPDATE(^=) KILN_UPDATE(<<=) KILN_UPDATE(>>=)
    // clang-format on
};
template <class T, int alignment, bool is_volatile>
__device__ Access<T, alignment, is_volatile> access(const volatile void* address) {
    return {(char*)address};
}

// Stands for a misaligned vector, some of whose lanes are assigned to.
template <class Lane, int alignment, bool is_volatile> struct LaneAccess {
    struct {
        char* bytes;
        __device__ auto operator[](int lane) const {
            return access<Lane, alignment, is_volatile>(bytes + lane * sizeof(Lane));
        }
    } s;
};
template <class Lane, int alignment, bool is_volatile>
__device__ LaneAccess<Lane, alignment, is_volatile> access_lanes(const volatile void* address) {
    return {{(char*)address}};
}

// C++ has no `&` for a part of a function's result.
template <class T> __device__ const void* address_of(const T& object) { return &object; }
