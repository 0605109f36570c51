// One pass of Stockham's FFT: many transforms of LENGTH elements, from global memory to global
// memory. factoring.hpp explains passes and stages, and passes.cpp defines the macros.
//
// A work-group does TRANSFORMS of them with ITEMS work-items each, in STAGES stages. Each stage is
// a set of butterflies in registers, and local memory only carries the data from one stage to the
// next.
//
// In the input, a transform's elements are IN_STRIDE apart, and that many transforms are
// interleaved in a block of IN_BLOCK elements. With LENGTH = 3 and IN_STRIDE = 2, a block is
//
//     a0 b0 a1 b1 a2 b2
//
// A shorter block is read as if it ended in zeros. OUT_STRIDE and OUT_BLOCK describe the output in
// the same way. INNER is the stride of the whole axis.
#include "complex.h"

// The kernel's arguments; see FftPasses::run. `between` carries the data between stages.
typedef struct {
    global const Complex* in;
    global Complex* out;
    global const Complex* twiddles;
    global const Complex* in_factors;
    global const Complex* out_factors;
    local Complex* between;
    REAL in_sign;
    Complex out_scale;
    ulong transforms;
} Pass;

INLINE Complex load_input(const Pass* pass, ulong transform, uint index) {
    const ulong within = transform % IN_STRIDE + index * IN_STRIDE;
    if (IN_BLOCK < IN_STRIDE * LENGTH && within >= IN_BLOCK) {
        return 0;
    }
    Complex value = pass->in[transform / IN_STRIDE * IN_BLOCK + within];
    value.y *= pass->in_sign;
    return HAS_IN_FACTORS ? times(value, pass->in_factors[within / INNER]) : value;
}

INLINE void store_output(const Pass* pass, ulong transform, uint index, Complex value) {
    const ulong within = transform % OUT_STRIDE + index * OUT_STRIDE;
    if (OUT_BLOCK == OUT_STRIDE * LENGTH || within < OUT_BLOCK) {
        value = HAS_OUT_FACTORS ? times(value, pass->out_factors[within / INNER]) : value;
        pass->out[transform / OUT_STRIDE * OUT_BLOCK + within] = value * pass->out_scale;
    }
}

// The twiddle factor between the earlier passes and this one. It is computed, since the reads of a
// table would be scattered.
INLINE Complex pass_twiddle(ulong transform, uint index) {
    const long period = OUT_STRIDE / INNER * LENGTH;
    const long step = transform % OUT_STRIDE / INNER * index;
    // The smaller angle has the smaller error.
    const REAL half_turns = (REAL)(step > period / 2 ? period - step : -step) / (REAL)period * 2;
    return (Complex)(cospi(half_turns), sinpi(half_turns));
}

// An element's place in local memory. A gap after each of the first stage's butterflies keeps their
// stores in different banks.
INLINE uint padded(uint index) { return index + index / (HIGH_0 * LOW_0) * GAP; }

#define STAGE 0
#include "fft_stage.h"
#define STAGE 1
#include "fft_stage.h"
#define STAGE 2
#include "fft_stage.h"
#define STAGE 3
#include "fft_stage.h"
#define STAGE 4
#include "fft_stage.h"

__attribute__((reqd_work_group_size(TRANSFORMS * ITEMS, 1, 1))) kernel void
fft(global const Complex* in, global Complex* out, global const Complex* twiddles,
    global const Complex* in_factors, global const Complex* out_factors, local Complex* between,
    REAL in_sign, Complex out_scale, ulong transforms) {
    const Pass pass = {in,      out,     twiddles,  in_factors, out_factors,
                       between, in_sign, out_scale, transforms};
    stage_0(&pass);
    stage_1(&pass);
    stage_2(&pass);
    stage_3(&pass);
    stage_4(&pass);
}
