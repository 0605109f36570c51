// The checks that need no shadow. Each says whether the operation may be carried out.
#pragma once

#include "state.cl"

// The limit doesn't change in a loop, so a single comparison is left there.
static bool kiln_fits(Origin origin, ulong offset, ulong bytes) {
    return offset < (origin.size >= bytes ? origin.size - bytes + 1 : 0);
}

// `stray_bits` are those of the address that its alignment forbids.
static bool kiln_check_extent(State state, uint site, Origin origin, ulong offset, ulong bytes,
                              uint stray_bits) {
    const bool fits = kiln_fits(origin, offset, bytes);
    if (fits && stray_bits == 0) {
        return true;
    }
    kiln_report(state, site, fits ? problem_misaligned : problem_outside, offset, origin.size,
                origin.object, min(bytes, 0xffffffffUL));
    return false;
}

static bool kiln_check_subscript(State state, uint site, ulong index, ulong length) {
    if (index < length) {
        return true;
    }
    kiln_report(state, site, problem_subscript, index, length, unknown_object, 0);
    return false;
}

static bool kiln_check_pixel(State state, uint site, uint x, uint width, uint y, uint height,
                             uint z, uint depth) {
    if (x < width && y < height && z < depth) {
        return true;
    }
    kiln_report(state, site, problem_pixel, upsample(y, x), upsample(height, width), z, depth);
    return false;
}

static bool kiln_check_divisor(State state, uint site, bool is_zero) {
    if (is_zero) {
        kiln_report(state, site, problem_division, 0, 0, unknown_object, 0);
    }
    return !is_zero;
}
