// The checks that need no shadow.
#pragma once

#include "state.cl"

// The limit doesn't change in a loop, so a single comparison is left there.
static bool kiln_fits(Origin origin, ulong offset, ulong bytes) {
    return offset < (origin.size >= bytes ? origin.size - bytes + 1 : 0);
}

// For an access that doesn't fit, or else is misaligned.
static void kiln_report_extent(State state, uint site, Origin origin, ulong offset, ulong bytes) {
    kiln_report(state, site, problem_extent, offset, origin.size, origin.object,
                min(bytes, 0xffffffffUL));
}

static void kiln_report_subscript(State state, uint site, ulong index, ulong length) {
    kiln_report(state, site, problem_subscript, index, length, unknown_object, 0);
}

// These two say whether the operation may be carried out.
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
