// How kernels read and write the user's types. For each "role" of a type in a kernel, such as OUT,
// specialisation.cpp defines five macros. Those for a half are:
//
//     KILN_OUT_TYPE     float               what expressions compute with
//     KILN_OUT_STORED   ushort              what memory holds
//     KILN_OUT_LOAD     kiln_load_half      from the second to the first
//     KILN_OUT_STORE    kiln_store_half     and back
//     KILN_OUT_WORD     uint4               what a pack is moved in
//
// A "pack" is KILN_PACK neighbouring elements, which a work-item loads or stores at once.
//
// The names in this folder start with `kiln_`, `Kiln` or `KILN_`, since the user's text is beside
// them. Other device files define their macros only after they have included these.
#pragma once

#include "inline.h"

#ifdef KILN_COMPLEX_PART
#include "complex_numbers.h"
#endif

#define KILN_AS_IS(value) (value)

INLINE float kiln_load_half(ushort bits) { return vload_half(0, (const half*)&bits); }

INLINE ushort kiln_store_half(float value) {
    ushort bits;
    vstore_half(value, 0, (half*)&bits);
    return bits;
}

#define KILN_DEFINE_HALF_ACCESS(lanes)                                                             \
    INLINE float##lanes kiln_load_half##lanes(ushort##lanes bits) {                                \
        return vloada_half##lanes(0, (const half*)&bits);                                          \
    }                                                                                              \
    INLINE ushort##lanes kiln_store_half##lanes(float##lanes value) {                              \
        ushort##lanes bits = 0;                                                                    \
        vstorea_half##lanes(value, 0, (half*)&bits);                                               \
        return bits;                                                                               \
    }
KILN_DEFINE_HALF_ACCESS(2)
KILN_DEFINE_HALF_ACCESS(3)
KILN_DEFINE_HALF_ACCESS(4)
KILN_DEFINE_HALF_ACCESS(8)
KILN_DEFINE_HALF_ACCESS(16)

// A pack, which can be filled through either member.
#define KILN_PACK_OF(Stored, Word)                                                                 \
    union {                                                                                        \
        Stored items[KILN_PACK];                                                                   \
        Word words[KILN_PACK * sizeof(Stored) / sizeof(Word)];                                     \
    }

// Fills a pack from an address that is aligned for its words.
#define KILN_LOAD_PACK(pack, from, Word)                                                           \
    _Pragma("unroll") for (uint kiln_at = 0; kiln_at < sizeof(pack) / sizeof(Word); ++kiln_at) {   \
        (pack).words[kiln_at] = ((global const Word*)(from))[kiln_at];                             \
    }

// The user's structs, each followed by a use of this.
#define KILN_REQUIRE_SIZE(Struct, bytes)                                                           \
    _Static_assert(sizeof(Struct) == bytes, #Struct " must have " #bytes " bytes, as in C++");
#include <definitions>
