// Multiplies slabs of halves with Hopper's `wgmma`, which reads both operands straight from local
// memory while the work-items go on. Four warps share each instruction, for 64 rows and 128
// columns.
//
// An operand lies in "panels" of lines of 64 elements; see SWIZZLES in product_slab.h. The manual
// of PTX calls that the 128-byte swizzle.
#pragma once

#define PANEL_BYTES (64 * 64 * 2)

// Tells the instruction where an operand is: its address, the bytes from one panel to the next and
// from eight lines to the next eight, and the swizzle.
INLINE ulong describe(uint address) {
    return (address >> 4 & 0x3FFF) | (ulong)(PANEL_BYTES >> 4) << 16 | (ulong)(1024 >> 4) << 32 |
           1UL << 62;
}

#define FOUR_SUMS(x) "+f"(c[x][0]), "+f"(c[x][1]), "+f"(c[x][2]), "+f"(c[x][3])
#define SIXTEEN_SUMS(x) FOUR_SUMS(x), FOUR_SUMS(x + 1), FOUR_SUMS(x + 2), FOUR_SUMS(x + 3)

INLINE void multiply_panels(ulong a, ulong b, Sum (*c)[4]) {
    __asm__ volatile(
        "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
        "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
        "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
        "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
        "}, %64, %65, 1, 1, 1, %66, %67;"
        : SIXTEEN_SUMS(0), SIXTEEN_SUMS(4), SIXTEEN_SUMS(8), SIXTEEN_SUMS(12)
        : "l"(a), "l"(b), "n"(!A_ALONG_K), "n"(!B_ALONG_K));
}

// This only starts the work.
INLINE void multiply(local const Stored* slab, uint local_address, Sums* sums) {
    const ulong a = describe(local_address + (uint)get_local_id(0) / 128 * PANEL_BYTES);
    const ulong b = describe(local_address + 2 * A_SIZE);
    __asm__ volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (uint step = 0; step < TILE_K; step += 16) {
#pragma unroll
        for (uint column = 0; column < B_TILE; column += 128) {
            // Addresses count in 16 bytes here.
            multiply_panels(a + (A_ALONG_K ? step / 8 : step * 8),
                            b + (B_ALONG_K ? step / 8 : step * 8) + column / 64 * PANEL_BYTES / 16,
                            sums->items[0] + column / 8);
        }
    }
    __asm__ volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

INLINE void await_multiplying(void) {
    __asm__ volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
}

// Lets the instruction see what the work-item has copied.
INLINE void hand_over_copies(void) {
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
}
