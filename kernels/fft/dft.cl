// The discrete Fourier transform as it is defined, along an axis whose elements are `stride` apart.
#include "complex.h"

// Each work-item computes one frequency. `roots` has the `length` roots of unity, and `sign` is -1
// for the inverse.
kernel void dft(global const Complex* in, global Complex* out, ulong count,
                global const Complex* roots, ulong length, ulong stride, REAL sign, REAL scale) {
    const ulong id = get_global_id(0);
    if (id >= count) {
        return;
    }
    const ulong frequency = id / stride % length;
    global const Complex* const first = in + (id - frequency * stride);
    // Kahan's sum, whose error doesn't grow with the length.
    Complex sum = 0;
    Complex excess = 0;
    ulong root = 0;
    for (ulong index = 0; index < length; ++index) {
        const Complex term =
            times(first[index * stride], roots[root] * (Complex)(1, sign)) - excess;
        const Complex next = sum + term;
        excess = (next - sum) - term;
        sum = next;
        root += frequency;
        root -= root >= length ? length : 0;
    }
    out[id] = sum * scale;
}
