// The complex numbers of users' expressions; complex_arithmetic.hpp says how those get here.
#pragma once

#include "inline.h"

typedef KILN_COMPLEX_PART KilnPart;
typedef struct {
    KilnPart re;
    KilnPart im;
} KilnComplex;

INLINE KilnComplex kiln_complex(KilnPart re, KilnPart im) {
    const KilnComplex z = {re, im};
    return z;
}

// In memory, one is a vector of two.
#define KILN_DEFINE_COMPLEX_ACCESS(Part)                                                           \
    INLINE KilnComplex kiln_load_##Part##2(Part##2 parts) {                                        \
        return kiln_complex(parts.x, parts.y);                                                     \
    }                                                                                              \
    INLINE Part##2 kiln_store_##Part##2(KilnComplex z) { return (Part##2)((Part)z.re, (Part)z.im); }
KILN_DEFINE_COMPLEX_ACCESS(float)
#ifdef cl_khr_fp64
KILN_DEFINE_COMPLEX_ACCESS(double)
#endif

INLINE KilnPart kiln_real(KilnComplex z) { return z.re; }
INLINE KilnPart kiln_imag(KilnComplex z) { return z.im; }
INLINE KilnPart kiln_abs(KilnComplex z) { return hypot(z.re, z.im); }
INLINE KilnPart kiln_arg(KilnComplex z) { return atan2(z.im, z.re); }
INLINE KilnPart kiln_norm(KilnComplex z) { return z.re * z.re + z.im * z.im; }
INLINE KilnComplex kiln_conj(KilnComplex z) { return kiln_complex(z.re, -z.im); }
INLINE bool kiln_equal(KilnComplex a, KilnComplex b) { return a.re == b.re && a.im == b.im; }

INLINE KilnComplex kiln_add(KilnComplex a, KilnComplex b) {
    return kiln_complex(a.re + b.re, a.im + b.im);
}

INLINE KilnComplex kiln_subtract(KilnComplex a, KilnComplex b) {
    return kiln_complex(a.re - b.re, a.im - b.im);
}

INLINE KilnComplex kiln_scale(KilnComplex z, KilnPart factor) {
    return kiln_complex(z.re * factor, z.im * factor);
}

INLINE KilnComplex kiln_multiply(KilnComplex a, KilnComplex b) {
    return kiln_complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

// Smith's method, which squares no part and so doesn't overflow early.
INLINE KilnComplex kiln_divide(KilnComplex a, KilnComplex b) {
    if (b.im == 0) {
        return kiln_complex(a.re / b.re, a.im / b.re);
    }
    if (fabs(b.re) >= fabs(b.im)) {
        const KilnPart ratio = b.im / b.re;
        const KilnPart divisor = b.re + b.im * ratio;
        return kiln_complex((a.re + a.im * ratio) / divisor, (a.im - a.re * ratio) / divisor);
    }
    const KilnPart ratio = b.re / b.im;
    const KilnPart divisor = b.re * ratio + b.im;
    return kiln_complex((a.re * ratio + a.im) / divisor, (a.im * ratio - a.re) / divisor);
}

INLINE KilnComplex kiln_polar(KilnPart length, KilnPart angle) {
    return kiln_complex(length * cos(angle), length * sin(angle));
}

INLINE KilnComplex kiln_exp(KilnComplex z) { return kiln_polar(exp(z.re), z.im); }
INLINE KilnComplex kiln_log(KilnComplex z) { return kiln_complex(log(kiln_abs(z)), kiln_arg(z)); }

INLINE KilnComplex kiln_sqrt(KilnComplex z) {
    const KilnPart larger = sqrt(kiln_abs(z) / 2 + fabs(z.re) / 2);
    const KilnPart smaller = larger == 0 ? 0 : fabs(z.im) / (2 * larger);
    return z.re >= 0 ? kiln_complex(larger, copysign(smaller, z.im))
                     : kiln_complex(smaller, copysign(larger, z.im));
}
