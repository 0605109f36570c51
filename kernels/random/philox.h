// Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw (SC 2011).
#pragma once

// 128 random bits. Each counter and each key gives others.
static inline uint4 kiln_philox(uint4 counter, uint2 key) {
    const uint2 factors = (uint2)(0xD2511F53u, 0xCD9E8D57u);
    for (int step = 0; step < 10; ++step) {
        const uint2 high = mul_hi(factors, counter.xz);
        const uint2 low = factors * counter.xz;
        counter = (uint4)(high.y ^ counter.y ^ key.x, low.y, high.x ^ counter.w ^ key.y, low.x);
        key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
    }
    return counter;
}
