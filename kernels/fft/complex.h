// Complex numbers as vectors of two REALs, which the host defines as float or double.
#pragma once

#include "inline.h"

typedef JOIN(REAL, 2) Complex;

INLINE Complex times(Complex a, Complex b) {
    return (Complex)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

INLINE Complex times_minus_i(Complex a) { return (Complex)(a.y, -a.x); }
