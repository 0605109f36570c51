// How a pass reads and writes global memory.
//
// In the input, a transform's elements are IN_STRIDE apart, and that many transforms are
// interleaved in a block of IN_BLOCK elements. With LENGTH = 3 and IN_STRIDE = 2, a block is
//
//     a0 b0 a1 b1 a2 b2
//
// Only the first IN_LENGTH places along the axis have values, and the others are read as zeros.
// IN_FORM says how they are stored; see passes.hpp. The macros with OUT_ describe the output in the
// same way. INNER is the stride of the whole axis.
#pragma once

#include "real_spectrum.h"

#define COMPLEX_FORM 0
#define REAL_FORM 1
#define HALF_FORM 2
#define PACKED_FORM 3

// The kernel's arguments; see FftPasses::run. `between` carries the data between stages.
typedef struct {
    global const void* in;
    global void* out;
    global const Complex* twiddles;
    global const Complex* in_factors;
    global const Complex* out_factors;
    global const Complex* filter;
    global const Complex* twists;
    local Complex* between;
    REAL in_sign;
    Complex out_scale;
    ulong transforms;
} Pass;

// `least` is a constant that `index` is never below.
INLINE Complex load_input(const Pass* pass, ulong transform, uint index, uint least) {
    // Beyond the values, this reads the first and drops it: a branch would keep the loads apart.
    const ulong wanted = transform % IN_STRIDE + index * IN_STRIDE;
    const bool is_beyond = IN_LENGTH * INNER < IN_STRIDE * LENGTH && wanted >= IN_LENGTH * INNER;
    if (IN_LENGTH * INNER < IN_STRIDE * LENGTH && least * IN_STRIDE >= IN_LENGTH * INNER) {
        return 0;
    }
    const ulong within = is_beyond ? transform % IN_STRIDE % INNER : wanted;
    const ulong place = within / INNER;
    const ulong block = transform / IN_STRIDE * IN_BLOCK;
    global const Complex* const in = (global const Complex*)pass->in + block;
#if IN_FORM == COMPLEX_FORM
    Complex value = in[within];
#elif IN_FORM == REAL_FORM
    Complex value = (Complex)(((global const REAL*)pass->in)[block + within], 0);
#elif IN_FORM == HALF_FORM
    const bool is_mirrored = 2 * place > IN_LENGTH;
    Complex value = in[is_mirrored ? within - (2 * place - IN_LENGTH) * INNER : within];
    value.y = place == 0 || 2 * place == IN_LENGTH ? 0 : is_mirrored ? -value.y : value.y;
#else
    Complex own = in[place];
    Complex mirror = in[IN_LENGTH - place];
    if (place == 0) {
        own.y = 0;
        mirror.y = 0;
    }
    Complex value = pack(own, mirror, pass->twists[place]);
#endif
    value.y *= pass->in_sign;
    value = HAS_IN_FACTORS ? times(value, pass->in_factors[place]) : value;
    return is_beyond ? (Complex)0 : value;
}

INLINE Complex finished(const Pass* pass, ulong place, Complex value) {
    return (HAS_OUT_FACTORS ? times(value, pass->out_factors[place]) : value) * pass->out_scale;
}

INLINE void store_output(const Pass* pass, ulong transform, uint index, Complex value) {
    const ulong within = transform % OUT_STRIDE + index * OUT_STRIDE;
    if (OUT_BLOCK >= OUT_STRIDE * LENGTH || within < OUT_BLOCK) {
        const ulong at = transform / OUT_STRIDE * OUT_BLOCK + within;
#if OUT_FORM == REAL_FORM
        ((global REAL*)pass->out)[at] = finished(pass, within / INNER, value).x;
#else
        ((global Complex*)pass->out)[at] = finished(pass, within / INNER, value);
#endif
    }
}

// An element's place in local memory. A gap after each of the first stage's butterflies keeps their
// stores in different banks.
INLINE uint padded(uint index) { return index + index / (HIGH_0 * LOW_0) * GAP; }

// Runs the next statement for the first `length` elements of each of the work-group's transforms,
// with neighbouring work-items on neighbouring ones.
#define EACH_IN_ORDER(length, turn)                                                                \
    const uint at = (uint)get_local_id(0) + (turn) * GROUP;                                        \
    const uint slot = at / (length);                                                               \
    const uint index = at % (length);                                                              \
    const ulong transform = get_group_id(0) * TRANSFORMS + slot;                                   \
    if (slot < TRANSFORMS && transform < pass->transforms)
#define GROUP (TRANSFORMS * ITEMS)
#define TURNS_FOR(length) ((TRANSFORMS * (length) + GROUP - 1) / GROUP)

// Where a transform has few work-items, their own accesses would not coalesce. So these two move
// the data through local memory.
INLINE void copy_in(const Pass* pass) {
    Complex values[TURNS_FOR(LENGTH)];
    // Loads with no branch around them are all issued together.
    const ulong first = get_group_id(0) * TRANSFORMS;
    const uint last = (uint)min(pass->transforms - first, (ulong)TRANSFORMS) * LENGTH - 1;
#pragma unroll
    for (uint turn = 0; turn < TURNS_FOR(LENGTH); ++turn) {
        const uint at = min((uint)get_local_id(0) + turn * GROUP, last);
        values[turn] = load_input(pass, first + at / LENGTH, at % LENGTH, 0);
    }
#pragma unroll
    for (uint turn = 0; turn < TURNS_FOR(LENGTH); ++turn) {
        EACH_IN_ORDER(LENGTH, turn) { pass->between[slot * PITCH + padded(index)] = values[turn]; }
    }
}

#if OUT_FORM == PACKED_FORM
INLINE void copy_out(const Pass* pass) {
    enum { PAIRS = OUT_LENGTH / 2 + 1 };
#pragma unroll 4
    for (uint turn = 0; turn < TURNS_FOR(PAIRS); ++turn) {
        EACH_IN_ORDER(PAIRS, turn) {
            local const Complex* const packed = pass->between + slot * PITCH;
            const uint other = index == 0 ? 0 : (uint)OUT_LENGTH - index;
            const Complex own = finished(pass, index, packed[padded(index)]);
            const Complex mirror = finished(pass, other, packed[padded(other)]);
            const Complex twist = pass->twists[index];
            global Complex* const out = (global Complex*)pass->out + transform * OUT_BLOCK;
            out[index] = unpack(own, mirror, twist);
            if (2 * index != OUT_LENGTH) {
                out[OUT_LENGTH - index] = unpack(mirror, own, -conjugate(twist));
            }
        }
    }
}
#else
INLINE void copy_out(const Pass* pass) {
#pragma unroll 4
    for (uint turn = 0; turn < TURNS_FOR((uint)OUT_LENGTH); ++turn) {
        EACH_IN_ORDER((uint)OUT_LENGTH, turn) {
            store_output(pass, transform, index, pass->between[slot * PITCH + padded(index)]);
        }
    }
}
#endif
