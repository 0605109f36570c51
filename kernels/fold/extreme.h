// The fold behind argmin and argmax. Each element becomes a candidate with a rank, which is lower
// for a better one and highest for a NaN. The lowest rank wins, and then the lowest position.
#pragma once

#include "key_order.h"

typedef struct {
    ulong position;
    KeyOrder rank;
#if KEY_SIZE < 8
    // Mesa's Rusticl garbles a struct that has padding.
    uint unused;
#endif
} KilnCandidate;

INLINE KilnCandidate kiln_candidate(KeyBits bits, ulong position) {
    KeyOrder rank = order_of(bits);
    if (WANTS_GREATEST && rank <= LAST_NUMBER) {
        rank = LAST_NUMBER - rank;
    }
    const KilnCandidate candidate = {position, rank};
    return candidate;
}

// If nothing beats this, all elements have its rank, and so its position is the right one.
INLINE KilnCandidate kiln_no_candidate(void) {
    const KilnCandidate candidate = {0, LAST_ORDER};
    return candidate;
}

INLINE KilnCandidate kiln_better_in_order(KilnCandidate a, KilnCandidate b) {
    const bool takes_b = b.rank < a.rank;
    const KilnCandidate better = {takes_b ? b.position : a.position, takes_b ? b.rank : a.rank};
    return better;
}

INLINE KilnCandidate kiln_better(KilnCandidate a, KilnCandidate b) {
    const bool takes_b = b.rank < a.rank || (b.rank == a.rank && b.position < a.position);
    const KilnCandidate better = {takes_b ? b.position : a.position, takes_b ? b.rank : a.rank};
    return better;
}

#define KILN_COMBINE_IN_ORDER kiln_better_in_order
#define KILN_FINISH(candidate) (candidate).position
