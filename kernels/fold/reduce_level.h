// What the kernels of reduce_plan.hpp have in common. Each takes `totals` or `out`, and the other
// is null.
#pragma once

#include "fold_span.h"

// What the user gets of a total.
#ifndef KILN_FINISH
#define KILN_FINISH KILN_AS_IS
#endif

typedef KILN_RESULT_STORED KilnTotal;

INLINE void store_total(T total, ulong at, global KilnTotal* totals, global KilnOut* out) {
    if (totals) {
        totals[at] = KILN_RESULT_STORE(total);
    } else {
        out[at] = KILN_OUT_STORE(KILN_FINISH(total));
    }
}
