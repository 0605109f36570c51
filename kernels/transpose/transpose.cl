// A work-group moves one TILE by TILE square through local memory, so that it both reads and writes
// along rows. It handles STEP rows at a time. An element of any type is moved as WORDS WORDs.
typedef struct {
    WORD words[WORDS];
} Element;

// Word by word, since Mesa's Rusticl garbles a struct of three bytes that is copied to local
// memory.
#define COPY(to, from)                                                                             \
    _Pragma("unroll") for (int word = 0; word < WORDS; ++word) {                                   \
        (to).words[word] = (from).words[word];                                                     \
    }

__attribute__((reqd_work_group_size(TILE, STEP, 1))) kernel void
transpose(global const WORD* from, global WORD* to, ulong rows, ulong columns) {
    // The extra column puts a column's elements in different banks.
    local Element tile[TILE][TILE + 1];
    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
    const ulong top = get_group_id(0) * TILE;
    const ulong left = get_group_id(1) * TILE;
    const uint height = min(rows - top, (ulong)TILE);
    const uint width = min(columns - left, (ulong)TILE);

    global const Element* const in = (global const Element*)from + (top + y) * columns + left + x;
    // Loads with no branch around them are all issued together. Past the matrix's edge they read
    // its first element instead.
    Element own[TILE / STEP];
#pragma unroll
    for (uint step = 0; step < TILE; step += STEP) {
        own[step / STEP] =
            *(y + step < height && x < width ? in + step * columns : (global const Element*)from);
    }
#pragma unroll
    for (uint step = 0; step < TILE; step += STEP) {
        COPY(tile[y + step][x], own[step / STEP])
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    global Element* const out = (global Element*)to + (left + y) * rows + top + x;
#pragma unroll
    for (uint step = 0; step < TILE; step += STEP) {
        if (y + step < width && x < height) {
            COPY(out[step * rows], tile[x][y + step])
        }
    }
}
