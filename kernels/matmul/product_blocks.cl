// A product for CPUs, and for any device whose work-groups are too small for tiles. A work-item
// makes a block of BLOCK by BLOCK of c by itself. It copies DEPTH steps along k of both operands at
// a time, so that its inner loop finds them in order and in the cache, however they were laid out.
#include "product.h"

// The inner loop holds STRIP rows of one vector each.
#define STRIP 4
typedef JOIN(SUM, LANES) Vector;

typedef union {
    Vector vectors[BLOCK / LANES];
    Sum items[BLOCK];
} Line;

// Copies `size` by `depth` elements, and zeros after each line up to a multiple of `unit`.
INLINE void copy_lines(global const Stored* from, Steps steps, uint size, uint depth, uint unit,
                       Line* lines) {
    for (uint step = 0; step < depth; ++step) {
        if (size % unit != 0) {
            lines[step].vectors[size / LANES] = 0;
        }
        if (steps.across == 1) {
            for (uint index = 0; index < size; ++index) {
                lines[step].items[index] = widen(from[(ulong)step * steps.along + index]);
            }
        }
    }
    for (uint index = 0; index < size && steps.across != 1; ++index) {
        for (uint step = 0; step < depth; ++step) {
            lines[step].items[index] =
                widen(from[(ulong)index * steps.across + (ulong)step * steps.along]);
        }
    }
}

kernel void product(PRODUCT_PARAMETERS, uint blocks_across) {
    FIND_OWN_PART
    const uint top = get_global_id(0) / blocks_across * BLOCK;
    const uint left = get_global_id(0) % blocks_across * BLOCK;
    const uint height = min(shape.m - top, (uint)BLOCK);
    const uint width = min(shape.n - left, (uint)BLOCK);
    const uint vectors = (width + LANES - 1) / LANES;
    Line sums[BLOCK];
    for (uint row = 0; row < (height + STRIP - 1) / STRIP * STRIP; ++row) {
        for (uint vector = 0; vector < vectors; ++vector) {
            sums[row].vectors[vector] = 0;
        }
    }
    for (uint first = 0; first < depth; first += DEPTH) {
        const uint steps = min(depth - first, (uint)DEPTH);
        Line of_a[DEPTH];
        Line of_b[DEPTH];
        copy_lines(a + (ulong)top * shape.a.across + (ulong)first * shape.a.along, shape.a, height,
                   steps, STRIP, of_a);
        copy_lines(b + (ulong)left * shape.b.across + (ulong)first * shape.b.along, shape.b, width,
                   steps, LANES, of_b);
        for (uint vector = 0; vector < vectors; ++vector) {
            for (uint row = 0; row < height; row += STRIP) {
                Vector strip[STRIP] = {0};
                for (uint step = 0; step < steps; ++step) {
#pragma unroll
                    for (uint index = 0; index < STRIP; ++index) {
                        strip[index] += of_a[step].items[row + index] * of_b[step].vectors[vector];
                    }
                }
#pragma unroll
                for (uint index = 0; index < STRIP; ++index) {
                    sums[row + index].vectors[vector] += strip[index];
                }
            }
        }
    }
    for (uint row = 0; row < height; ++row) {
        for (uint column = 0; column < width; ++column) {
            store_sum(&result, top + row, left + column, sums[row].items[column]);
        }
    }
}
