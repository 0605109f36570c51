// One pass of Stockham's FFT: many transforms of LENGTH elements, from global memory to global
// memory. factoring.hpp explains passes and stages, and passes.cpp defines the macros.
//
// A work-group does TRANSFORMS of them with ITEMS work-items each, in STAGES stages. Each stage is
// a set of butterflies in registers, and local memory only carries the data from one stage to the
// next. If the pass CONVOLVES, it multiplies each result by a filter, and transforms its conjugate
// too.
#include "fft_ends.h"

// The twiddle factor between the earlier passes and this one. It is computed, since the reads of a
// table would be scattered.
INLINE Complex pass_twiddle(ulong transform, uint index) {
    const long period = OUT_STRIDE / INNER * LENGTH;
    const long step = transform % OUT_STRIDE / INNER * index;
    // The smaller angle has the smaller error.
    const REAL half_turns = (REAL)(step > period / 2 ? period - step : -step) / (REAL)period * 2;
    return (Complex)(cospi(half_turns), sinpi(half_turns));
}

// A "round" is all the stages once. Each defines the function ROUND, which takes its input from
// global memory unless it READS_LOCAL, and puts its output there unless it WRITES_LOCAL.
#define ROUND first_round
#define READS_LOCAL COPIES_IN
#define WRITES_LOCAL (CONVOLVES || COPIES_OUT)
#define FILTERS CONVOLVES
#include "fft_round.h"

#if CONVOLVES
#define ROUND second_round
#define READS_LOCAL 1
#define WRITES_LOCAL COPIES_OUT
#define FILTERS 0
#include "fft_round.h"
#endif

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
fft(global const void* in, global void* out, global const Complex* twiddles,
    global const Complex* in_factors, global const Complex* out_factors,
    global const Complex* filter, global const Complex* twists, local Complex* between,
    REAL in_sign, Complex out_scale, ulong transforms) {
    const Pass pass = {in,     out,     twiddles, in_factors, out_factors, filter,
                       twists, between, in_sign,  out_scale,  transforms};
#if COPIES_IN
    copy_in(&pass);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
    first_round(&pass);
#if CONVOLVES
    second_round(&pass);
#endif
#if COPIES_OUT
    copy_out(&pass);
#endif
}
