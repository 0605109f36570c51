// A work-group moves one tile of TILE_ROWS by TILE_COLUMNS through local memory, so that it both
// reads and writes along rows. Tiles are numbered down the matrix first.
#include "moved.h"

#if GROUP == 1
#include "transpose_blocks.h"
#endif

#define TILE (TILE_ROWS * TILE_COLUMNS)

// An element's place in local memory. A gap after each row, or after each 32 elements if rows are
// shorter, puts a column's elements in different banks.
#define GAP_AFTER (TILE_COLUMNS < 32 ? 32 : TILE_COLUMNS)
#define PLACE(row, column)                                                                         \
    ((row) * TILE_COLUMNS + (column) + ((row) * TILE_COLUMNS + (column)) / GAP_AFTER * GAP)

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
transpose(global const WORD* from, global WORD* to, SIDE rows, SIDE columns, uint tiles_down) {
    const ulong top = (ulong)((uint)get_group_id(0) % tiles_down) * TILE_ROWS;
    const ulong left = (ulong)((uint)get_group_id(0) / tiles_down) * TILE_COLUMNS;
    const int height = min(rows - top, (ulong)TILE_ROWS);
    const int width = min(columns - left, (ulong)TILE_COLUMNS);
    from += (top * columns + left) * WORDS;
    to += (left * rows + top) * WORDS;
#if GROUP == 1
    move_tile(from, to, rows, columns, height, width);
#else
    global const Moved* const in = (global const Moved*)from;
    global Moved* const out = (global Moved*)to;
    local Moved tile[PLACE(TILE_ROWS, 0) + GAP];
    const uint id = get_local_id(0);
    // At each step, the work-group covers the next GROUP elements of lines of that `length`. All
    // the sizes are powers of two, so an element's place is the sum of a part from the id and a
    // constant.
#define DOWN(length) (step * GROUP / (length))
#define ALONG(length) (step * GROUP % (length))
#define EACH_STEP _Pragma("unroll") for (int step = 0; step < TILE / GROUP; ++step)
    // Past the matrix's edge, the last row or column is moved again. That takes no branch, so the
    // loads are all issued together, and an address takes few instructions.
#define AT(matrix, pitch, line, lines, place, places)                                              \
    ((matrix) + min((uint)(place),                                                                 \
                    (uint)(places) - 1))[(ulong)min((uint)(line), (uint)(lines) - 1) * (pitch)]
    uint row = id / TILE_COLUMNS;
    uint column = id % TILE_COLUMNS;
    Moved own[TILE / GROUP];
    EACH_STEP{MOVE(own[step], AT(in, columns, row + DOWN(TILE_COLUMNS), height,
                                 column + ALONG(TILE_COLUMNS), width))} EACH_STEP{
        MOVE(tile[PLACE(row, column) + PLACE(DOWN(TILE_COLUMNS), ALONG(TILE_COLUMNS))],
             own[step])} barrier(CLK_LOCAL_MEM_FENCE);
    column = id / TILE_ROWS;
    row = id % TILE_ROWS;
    EACH_STEP {
        MOVE(AT(out, rows, column + DOWN(TILE_ROWS), width, row + ALONG(TILE_ROWS), height),
             tile[PLACE(row, column) + PLACE(ALONG(TILE_ROWS), DOWN(TILE_ROWS))])
    }
#endif
}
