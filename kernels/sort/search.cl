// A binary search for each wanted key. A work-item does ROUNDS of them.
#include <key>

#include "key_order.h"

// `flip` is 0 for ascending keys, and all ones for descending ones.
kernel void search(global const KeyBits* sorted, ulong size, global const KeyBits* wanted,
                   global POSITION* positions, ulong count, long flip, uint passes_equal) {
    const ulong first = get_global_id(0) * ROUNDS;
    for (ulong at = first; at < min(first + ROUNDS, count); ++at) {
        const KeyOrder own = order_of(wanted[at]) ^ (KeyOrder)flip;
        // The keys before the answer are those below this. If it has wrapped around, all are.
        const KeyOrder limit = own + passes_equal;
        // Each step halves the range, whatever it finds, so the work-items stay together.
        global const KeyBits* low = sorted;
        ulong length = size;
        for (; length > UINT_MAX; length -= length / 2) {
            low += (order_of(low[length / 2]) ^ (KeyOrder)flip) < limit ? length / 2 : 0;
        }
        // The same, in the 32 bits that a GPU is quicker with.
        for (uint rest = length; rest > 1; rest -= rest / 2) {
            low += (order_of(low[rest / 2]) ^ (KeyOrder)flip) < limit ? rest / 2 : 0;
        }
        const bool is_after = size != 0 && (order_of(*low) ^ (KeyOrder)flip) < limit;
        positions[at] = limit < own ? size : low - sorted + is_after;
    }
}
