// Compares elements of the role KEY, which are numbers or vectors.
#pragma once

#include "elements.h"

typedef KILN_KEY_STORED KilnKey;

INLINE bool keys_differ(KilnKey a, KilnKey b) {
#if KILN_KEY_LANES == 1
    return KILN_KEY_LOAD(a) != KILN_KEY_LOAD(b);
#else
    return any(KILN_KEY_LOAD(a) != KILN_KEY_LOAD(b));
#endif
}

INLINE bool starts_run(global const KilnKey* keys, ulong at) {
    return (at == 0) | keys_differ(keys[at - (at != 0)], keys[at]);
}
