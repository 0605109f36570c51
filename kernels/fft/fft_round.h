// Defines the function ROUND, which runs each stage once; see fft.cl.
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

INLINE void ROUND(const Pass* pass) {
    JOIN(ROUND, 0)(pass);
    JOIN(ROUND, 1)(pass);
    JOIN(ROUND, 2)(pass);
    JOIN(ROUND, 3)(pass);
    JOIN(ROUND, 4)(pass);
}

// A later round has the same butterflies.
#define HAS_BUTTERFLIES
#undef ROUND
#undef READS_LOCAL
#undef WRITES_LOCAL
#undef FILTERS
