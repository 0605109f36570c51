// What all kernels of a matrix product share. They read and write the type Stored, and add up in
// Sum.
//
// The sum along k may be "split" into parts for different work-groups. Those then write their sums
// to `partials`, and the kernel of product_finish.cl adds them up. In every launch, dimension 1
// counts the parts of each product of the batch.
#pragma once

#include "inline.h"

typedef STORED Stored;
typedef SUM Sum;
typedef JOIN(STORED, 4) StoredQuad;
typedef JOIN(SUM, 4) SumQuad;

#if IS_HALF
INLINE Sum widen(Stored bits) { return vload_half(0, (const half*)&bits); }
INLINE SumQuad widen_quad(StoredQuad bits) { return vloada_half4(0, (const half*)&bits); }

INLINE Stored narrow(Sum value) {
    Stored bits;
    vstore_half(value, 0, (half*)&bits);
    return bits;
}

INLINE StoredQuad narrow_quad(SumQuad values) {
    StoredQuad bits;
    vstorea_half4(values, 0, (half*)&bits);
    return bits;
}
#else
#define widen(value) (value)
#define widen_quad(values) (values)
#define narrow(value) (value)
#endif

// The elements from one index to the next; see Geometry in geometry.hpp.
typedef struct {
    ulong batch;
    uint across;
    uint along;
} Steps;

typedef struct {
    Steps a;
    Steps b;
    Steps c;
    uint m;
    uint n;
    uint k;
    uint batch;
    // The length of a part, and their number.
    uint part;
    uint parts;
} Geometry;

#define PRODUCT_PARAMETERS                                                                         \
    global const Stored *a, global const Stored *b, global Stored *c, global Sum *partials,        \
        const Geometry shape, Sum alpha, Sum beta

// Where a work-group's sums go: to `partials`, with no gaps, or if that is null to `c`.
typedef struct {
    global Stored* c;
    global Sum* partials;
    Steps steps;
    uint n;
    Sum alpha;
    Sum beta;
} Result;

// Moves `a` and `b` to the work-group's part of its product, and defines the `depth` of that part
// and its `result`.
#define FIND_OWN_PART                                                                              \
    const uint product = (uint)get_group_id(1) / shape.parts;                                      \
    const uint first_k = (uint)get_group_id(1) % shape.parts * shape.part;                         \
    const uint depth = min(shape.k - first_k, shape.part);                                         \
    a += product * shape.a.batch + (ulong)first_k * shape.a.along;                                 \
    b += product * shape.b.batch + (ulong)first_k * shape.b.along;                                 \
    const Result result = {c + product * shape.c.batch,                                            \
                           partials ? partials + get_group_id(1) * shape.m * shape.n : partials,   \
                           shape.c,                                                                \
                           shape.n,                                                                \
                           alpha,                                                                  \
                           beta};

INLINE void store_sum(const Result* result, uint row, uint column, Sum sum) {
    if (result->partials) {
        result->partials[(ulong)row * result->n + column] = sum;
        return;
    }
    global Stored* const to =
        result->c + (ulong)row * result->steps.across + (ulong)column * result->steps.along;
    sum *= result->alpha;
    if (result->beta != 0) {
        sum += result->beta * widen(*to);
    }
    *to = narrow(sum);
}
