// A raw string must not end here: )cl"
#define LAYOUTS "layouts.h"
#include LAYOUTS

kernel void measure(Mixed mixed, global const struct measure* packed, Side side, enum class kind, global double2* out) {
    out[0] = (double2)(mixed.place.z + mixed.grid[1][2] + mixed.either.bytes.y, mixed.far * mixed.side);
    out[1] = (double2)(packed[1].second * FACTOR, side * 10 + (int)kind);
}

kernel void operator(int queue, float range, local float* scratch, global void* anything) {
    scratch[0] = queue * range;
    *(global float*)anything = scratch[0];
}
