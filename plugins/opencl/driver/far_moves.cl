// The kernels of FarMoves, for words of 1, 4 and 16 bytes. Offsets, pitches and lengths count
// words. Each work-item loops, so a launch may have fewer of them than there are words.

#define FOR_EACH(index, axis, count)                                                               \
    for (ulong index = get_global_id(axis); index < count; index += get_global_size(axis))

#define MOVES(Word)                                                                                \
    kernel void copy_##Word(global const Word* from, ulong from_offset, ulong from_pitch,          \
                            global Word* to, ulong to_offset, ulong to_pitch, ulong length,        \
                            ulong rows) {                                                          \
        FOR_EACH(y, 1, rows) FOR_EACH(x, 0, length) {                                              \
            to[to_offset + y * to_pitch + x] = from[from_offset + y * from_pitch + x];             \
        }                                                                                          \
    }                                                                                              \
    kernel void fill_##Word(global Word* to, ulong offset, ulong length, ulong16 repeated) {       \
        const union {                                                                              \
            ulong16 whole;                                                                         \
            Word words[sizeof(ulong16) / sizeof(Word)];                                            \
        } pattern = {repeated};                                                                    \
        /* The range is a multiple of the pattern, so each item needs one word of it. */           \
        const Word word = pattern.words[get_global_id(0) % (sizeof pattern / sizeof(Word))];       \
        FOR_EACH(x, 0, length) { to[offset + x] = word; }                                          \
    }

MOVES(uchar)
MOVES(uint)
MOVES(uint4)
