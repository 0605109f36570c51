// Each case is a kernel with one mistake if FAULTY is defined, and its corrected twin otherwise. The
// comment `// finds:` stands on the line of the finding, and has a part of its text. For a race,
// `// and` marks the other line, unless it is the same. `// oclgrind:` says where Oclgrind differs.
//
// All run with 128 work-items in groups of 64. `out` has 128 zeros, `in` counts from 0 to 99, nothing
// has written the 128 elements of `fresh`, `spare` has 64 elements, `nothing` is null, and `n` is 100.
#define CASE(name)                                                                                 \
    kernel void name(global int* out, global const int* in, global int* fresh, local int* spare,   \
                     global int* nothing, int n)
#define id ((int)get_global_id(0))
#define own ((int)get_local_id(0))
#define sync() barrier(CLK_LOCAL_MEM_FENCE)

#ifdef FAULTY
#define WRONG(wrong, right) wrong
#else
#define WRONG(wrong, right) right
#endif
