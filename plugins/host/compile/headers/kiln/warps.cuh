// The functions of a warp: 32 threads that follow each other in their block. All rest on one
// exchange, in which each lane gives a value and gets those of the others.
#pragma once

#include "kiln/threads.cuh"

constexpr int warpSize = 32;

namespace kiln_host {

inline int lane() { return rank % 32; }

template <class T> struct Exchange {
    unsigned long long bits[32];
    // The lanes that took part.
    unsigned lanes;

    Exchange(unsigned mask, T value) {
        static_assert(sizeof(T) <= sizeof bits[0], "a warp exchanges at most 8 bytes at once");
        const Turn turn;
        unsigned long long own = 0;
        __builtin_memcpy(&own, (const void*)&value, sizeof value);
        lanes = kiln_services->exchange(mask, own, bits);
    }

    bool has(int other) const { return (lanes >> other & 1) != 0; }
    T operator[](int other) const { return bit_cast<T>(bits[other]); }

    // The lanes whose value has just these bits.
    unsigned lanes_with(unsigned long long wanted) const {
        unsigned found = 0;
        for (int other = 0; other < 32; ++other) {
            found |= unsigned(bits[other] == wanted) << other;
        }
        return found & lanes;
    }

    template <class Combine> T fold(const Combine& combine) const {
        T result = (*this)[lane()];
        for (int other = 0; other < 32; ++other) {
            result = has(other) && other != lane() ? combine(result, (*this)[other]) : result;
        }
        return result;
    }
};

// The value of the lane `source`, or the thread's own if that `is_outside` its part of the warp.
template <class T> inline T shuffle(unsigned mask, T value, int source, bool is_outside) {
    const Exchange<T> all(mask, value);
    return is_outside || !all.has(source) ? value : all[source];
}

// As CUDA's overloads do, a shuffle widens what is smaller than an int.
template <class T> auto widened(T value, int) -> decltype(+value, If<!__is_class(T)>(), +value);
template <class T> T widened(T value, long);
template <class T> using Widened = decltype(widened(*(T*)nullptr, 0));

} // namespace kiln_host

inline void __syncwarp(unsigned mask = ~0U) { kiln_host::Exchange<int>(mask, 0); }

#define KILN_SHUFFLE(name, Amount, source, is_outside)                                             \
    template <class T> inline auto name(unsigned mask, T value, Amount amount, int width = 32) {   \
        const int own = kiln_host::lane();                                                         \
        const int first = own & -width;                                                            \
        const int other = (source);                                                                \
        return kiln_host::shuffle<kiln_host::Widened<T>>(mask, value, other, is_outside);          \
    }
KILN_SHUFFLE(__shfl_sync, int, first + (amount & (width - 1)), false)
KILN_SHUFFLE(__shfl_up_sync, unsigned, own - int(amount & 31), other < first)
KILN_SHUFFLE(__shfl_down_sync, unsigned, own + int(amount & 31), other >= first + width)
KILN_SHUFFLE(__shfl_xor_sync, int, own ^ (amount & 31), other >= first + width)

inline unsigned __ballot_sync(unsigned mask, int vote) {
    return kiln_host::Exchange<int>(mask, vote != 0).lanes_with(1);
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

template <class T> inline unsigned __match_any_sync(unsigned mask, T value) {
    const kiln_host::Exchange<T> all(mask, value);
    return all.lanes_with(all.bits[kiln_host::lane()]);
}
template <class T> inline unsigned __match_all_sync(unsigned mask, T value, int* are_equal) {
    const kiln_host::Exchange<T> all(mask, value);
    *are_equal = all.lanes_with(all.bits[kiln_host::lane()]) == all.lanes;
    return *are_equal ? mask : 0;
}
inline int __uni_sync(unsigned mask, int vote) {
    int are_equal;
    __match_all_sync(mask, vote != 0, &are_equal);
    return are_equal;
}

// The lanes that come to this line, once all others wait elsewhere or have finished.
inline unsigned __activemask(int line = __builtin_LINE()) { return __match_any_sync(0, line); }

#define KILN_WARP_FOLD(name, combined)                                                             \
    template <class T> inline auto name(unsigned mask, T value) {                                  \
        return kiln_host::Exchange<decltype(+value)>(mask, value).fold([](auto a, auto b) {        \
            return decltype(a)(combined);                                                          \
        });                                                                                        \
    }
KILN_WARP_FOLD(__reduce_add_sync, unsigned(a) + b)
KILN_WARP_FOLD(__reduce_min_sync, b < a ? b : a)
KILN_WARP_FOLD(__reduce_max_sync, b > a ? b : a)
KILN_WARP_FOLD(__reduce_and_sync, a& b)
KILN_WARP_FOLD(__reduce_or_sync, a | b)
KILN_WARP_FOLD(__reduce_xor_sync, a ^ b)
