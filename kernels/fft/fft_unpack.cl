// Turns packed spectra of `length` elements into those of real arrays, which have one more. Each of
// `count` work-items makes an element and its mirror.
#include "real_spectrum.h"

kernel void unpack_spectra(global const Complex* in, global Complex* out,
                           global const Complex* twists, ulong length, ulong count) {
    const ulong id = get_global_id(0);
    if (id < count) {
        const ulong row = id / (length / 2 + 1);
        const ulong k = id - row * (length / 2 + 1);
        const Complex own = in[row * length + k];
        const Complex mirror = in[row * length + (k == 0 ? 0 : length - k)];
        const Complex twist = twists[k];
        out[row * (length + 1) + k] = unpack(own, mirror, twist);
        if (2 * k != length) {
            out[row * (length + 1) + length - k] = unpack(mirror, own, -conjugate(twist));
        }
    }
}
