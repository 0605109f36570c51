// Evaluates the user's expression, which the host supplies as the header <expression>. The host
// lists the expression's variables in an X macro, each with the types that elements.h explains. For
// `a * x`, that is
//
//     #define KILN_INPUTS(BUFFER, VALUE) VALUE(a, float, ...) BUFFER(x, float, ...)
//
// A kernel ends its parameters with KILN_INPUT_PARAMETERS, and starts with
//
//     const KilnInputs inputs = KILN_GIVEN_INPUTS;
#pragma once

#include "elements.h"

typedef KILN_RESULT_TYPE KilnResult;

// What KILN_INPUTS is expanded with.
#define KILN_NOTHING(name, Type, Stored, load, Word)
#define KILN_VARIABLE(name, Type, Stored, load, Word) , const Type name
#define KILN_BUFFER_PARAMETER(name, Type, Stored, load, Word) , global const Stored* kiln_in_##name
#define KILN_VALUE_PARAMETER(name, Type, Stored, load, Word) , const Stored kiln_in_##name
#define KILN_BUFFER_FIELD(name, Type, Stored, load, Word) global const Stored* kiln_in_##name;
#define KILN_VALUE_FIELD(name, Type, Stored, load, Word) Stored kiln_in_##name;
#define KILN_GIVEN(name, Type, Stored, load, Word) , kiln_in_##name
#define KILN_VALUE(name, Type, Stored, load, Word) , load(inputs->kiln_in_##name)
#define KILN_ELEMENT(name, Type, Stored, load, Word) , load(inputs->kiln_in_##name[at])
#define KILN_PACKED(name, Type, Stored, load, Word) , load(kiln_pack_##name.items[item])
#define KILN_AND_ALIGNED(name, Type, Stored, load, Word)                                           \
    &&is_aligned(inputs->kiln_in_##name, sizeof(Word))
#define KILN_FETCH_PACK(name, Type, Stored, load, Word)                                            \
    KILN_PACK_OF(Stored, Word) kiln_pack_##name;                                                   \
    KILN_LOAD_PACK(kiln_pack_##name, inputs->kiln_in_##name + first, Word)

#define KILN_INPUT_PARAMETERS KILN_INPUTS(KILN_BUFFER_PARAMETER, KILN_VALUE_PARAMETER)
#define KILN_GIVEN_INPUTS {0 KILN_INPUTS(KILN_GIVEN, KILN_GIVEN)}

typedef struct {
    // A struct may not be empty.
    int unused;
    KILN_INPUTS(KILN_BUFFER_FIELD, KILN_VALUE_FIELD)
} KilnInputs;

static inline KilnResult kiln_evaluate(const long i KILN_INPUTS(KILN_VARIABLE, KILN_VARIABLE)) {
    return
#if KILN_IS_CONDITION
        (bool)
#endif
            (
#include <expression>
            );
}

INLINE KilnResult kiln_evaluate_at(const KilnInputs* inputs, ulong at) {
    return kiln_evaluate(at KILN_INPUTS(KILN_ELEMENT, KILN_VALUE));
}

// Whether packs can be loaded as words. On a CPU the compiler does better by itself.
INLINE bool kiln_can_load_words(const KilnInputs* inputs) {
    return !KILN_IS_CPU KILN_INPUTS(KILN_AND_ALIGNED, KILN_NOTHING);
}

// Evaluates the pack that starts at `first`, a multiple of KILN_PACK. Callers pass `in_words` as a
// constant, in a loop for each value: otherwise compilers merge the two paths into the slower one.
INLINE void kiln_evaluate_pack(const KilnInputs* inputs, ulong first, bool in_words,
                               KilnResult* results) {
    if (in_words) {
        KILN_INPUTS(KILN_FETCH_PACK, KILN_NOTHING)
#pragma unroll
        for (int item = 0; item < KILN_PACK; ++item) {
            results[item] = kiln_evaluate(first + item KILN_INPUTS(KILN_PACKED, KILN_VALUE));
        }
    } else {
#pragma unroll
        for (int item = 0; item < KILN_PACK; ++item) {
            results[item] = kiln_evaluate_at(inputs, first + item);
        }
    }
}

#ifdef KILN_OUT_TYPE
typedef KILN_OUT_STORED KilnOut;

INLINE bool kiln_can_store_words(global const KilnOut* out) {
    return !KILN_IS_CPU && is_aligned(out, sizeof(KILN_OUT_WORD));
}

// Writes a pack of results, as words, to `to`.
#define KILN_STORE_PACK(to, results)                                                               \
    {                                                                                              \
        KILN_PACK_OF(KilnOut, KILN_OUT_WORD) kiln_pack;                                            \
        _Pragma("unroll") for (int kiln_at = 0; kiln_at < KILN_PACK; ++kiln_at) {                  \
            kiln_pack.items[kiln_at] = KILN_OUT_STORE((results)[kiln_at]);                         \
        }                                                                                          \
        _Pragma("unroll") for (uint kiln_at = 0;                                                   \
                               kiln_at < sizeof kiln_pack / sizeof(KILN_OUT_WORD); ++kiln_at) {    \
            ((global KILN_OUT_WORD*)(to))[kiln_at] = kiln_pack.words[kiln_at];                     \
        }                                                                                          \
    }
#endif
