// Products of tiny matrices. Each work-item makes one element of a c, and there are fewer than
// 2^31.
#include "product.h"

kernel void product(PRODUCT_PARAMETERS) {
    const uint size = shape.m * shape.n;
    const uint product = (uint)get_global_id(0) / size;
    const uint at = (uint)get_global_id(0) - product * size;
    if (product < shape.batch) {
        const uint row = at / shape.n;
        const uint column = at - row * shape.n;
        a += product * shape.a.batch + (ulong)row * shape.a.across;
        b += product * shape.b.batch + (ulong)column * shape.b.across;
        Sum sum = 0;
#pragma unroll 4
        for (uint step = 0; step < shape.k; ++step) {
            sum += widen(a[(ulong)step * shape.a.along]) * widen(b[(ulong)step * shape.b.along]);
        }
        const Result result = {c + product * shape.c.batch, 0, shape.c, shape.n, alpha, beta};
        store_sum(&result, row, column, sum);
    }
}
