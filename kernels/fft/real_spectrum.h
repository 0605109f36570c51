// A real array of even length 2m can be "packed": read as m complex numbers. Element k of the
// packed spectrum and of the real array's spectrum each follow from elements k and m - k of the
// other. `twist` is exp(-pi i k / m).
#pragma once

#include "complex.h"

INLINE Complex conjugate(Complex a) { return (Complex)(a.x, -a.y); }

INLINE Complex unpack(Complex own, Complex mirror, Complex twist) {
    const Complex odd = times_minus_i(times(twist, own - conjugate(mirror)));
    return (own + conjugate(mirror) + odd) * (REAL)0.5f;
}

// This gives twice the packed element.
INLINE Complex pack(Complex own, Complex mirror, Complex twist) {
    const Complex odd = times_minus_i(times(conjugate(twist), own - conjugate(mirror)));
    return own + conjugate(mirror) - odd;
}
