// Evaluates the user's expression, which the host supplies as the header <expression>, at each
// index. The host lists the expression's variables in an X macro. For `a * x`, that is
//
//     #define KILN_INPUTS(BUFFER, VALUE) VALUE(a, float) BUFFER(x, float, float, KILN_LOAD)
//
// Other names here start with `kiln_` or `KILN_`, so that they don't clash with the user's.
#define KILN_LOAD(index, buffer) buffer[index]
#define KILN_STORE_PLAIN(value, index, buffer) buffer[index] = value

// KILN_INPUTS is expanded with three pairs of macros: for the parameters of kiln_evaluate, for
// those of the kernel, and for the arguments of kiln_evaluate.
#define KILN_VALUE_PARAMETER(name, Type) , const Type name
#define KILN_ELEMENT_PARAMETER(name, Type, Stored, load) , const Type name
#define KILN_BUFFER_PARAMETER(name, Type, Stored, load) , global const Stored* kiln_in_##name
#define KILN_GIVEN_PARAMETER(name, Type) , const Type kiln_in_##name
#define KILN_VALUE(name, Type) , kiln_in_##name
#define KILN_ELEMENT(name, Type, Stored, load) , load(i, kiln_in_##name)

static inline KILN_RESULT kiln_evaluate(const long i KILN_INPUTS(KILN_ELEMENT_PARAMETER,
                                                                 KILN_VALUE_PARAMETER)) {
    return (
#include <expression>
    );
}

// A work-item handles KILN_ITEMS indices. On a CPU it is a work-group by itself, and runs a plain
// loop. On a GPU it loads for all of them before it stores, so that the loads overlap.
kernel void kiln_transform(const ulong kiln_count,
                           global KILN_STORED* kiln_out KILN_INPUTS(KILN_BUFFER_PARAMETER,
                                                                    KILN_GIVEN_PARAMETER)) {
    const ulong kiln_first = get_group_id(0) * KILN_GROUP * KILN_ITEMS + get_local_id(0);
#if KILN_GROUP == 1
    const ulong kiln_end = min(kiln_first + KILN_ITEMS, kiln_count);
    for (ulong i = kiln_first; i < kiln_end; ++i) {
        KILN_STORE(kiln_evaluate(i KILN_INPUTS(KILN_ELEMENT, KILN_VALUE)), i, kiln_out);
    }
#else
    KILN_RESULT kiln_results[KILN_ITEMS];
#pragma unroll
    for (int kiln_item = 0; kiln_item < KILN_ITEMS; ++kiln_item) {
        const ulong i = kiln_first + kiln_item * KILN_GROUP;
        if (i < kiln_count) {
            kiln_results[kiln_item] = kiln_evaluate(i KILN_INPUTS(KILN_ELEMENT, KILN_VALUE));
        }
    }
#pragma unroll
    for (int kiln_item = 0; kiln_item < KILN_ITEMS; ++kiln_item) {
        const ulong i = kiln_first + kiln_item * KILN_GROUP;
        if (i < kiln_count) {
            KILN_STORE(kiln_results[kiln_item], i, kiln_out);
        }
    }
#endif
}
