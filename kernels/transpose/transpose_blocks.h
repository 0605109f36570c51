// Moves a tile on a CPU, with one work-item. The tile is turned on its way into a private copy,
// since a cache can't hold rows that are a power of two apart. Where an element is a single number,
// that goes in blocks of BLOCK by BLOCK, with a vector for each row.
#pragma once

#include "inline.h"
#include "moved.h"

#if BLOCK > 1
typedef JOIN(WORD, BLOCK) Line;
// A line at any address. PoCL's vload and vstore are slow for narrow types.
typedef struct __attribute__((packed)) {
    Line line;
} LooseLine;

INLINE void turn_block(global const WORD* in, ulong columns, WORD* turned) {
    Line lines[BLOCK];
#pragma unroll
    for (int row = 0; row < BLOCK; ++row) {
        lines[row] = ((global const LooseLine*)(in + row * columns))->line;
    }
    // Each round moves one bit of an element's column into its row, and one back.
#pragma unroll
    for (int round = 1; round < BLOCK; round *= 2) {
        Line next[BLOCK];
#pragma unroll
        for (int pair = 0; pair < BLOCK / 2; ++pair) {
            next[pair] = (Line)(lines[2 * pair].even, lines[2 * pair + 1].even);
            next[pair + BLOCK / 2] = (Line)(lines[2 * pair].odd, lines[2 * pair + 1].odd);
        }
#pragma unroll
        for (int row = 0; row < BLOCK; ++row) {
            lines[row] = next[row];
        }
    }
#pragma unroll
    for (int row = 0; row < BLOCK; ++row) {
        ((LooseLine*)(turned + row * TILE_ROWS))->line = lines[row];
    }
}
#endif

INLINE void move_tile(global const WORD* from, global WORD* to, ulong rows, ulong columns,
                      int height, int width) {
    global const Moved* const in = (global const Moved*)from;
    global Moved* const out = (global Moved*)to;
#if TILE_ROWS <= 8
    // So few rows stay in the cache, and the loop along them is the long one.
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            MOVE(out[column * rows + row], in[row * columns + column])
        }
    }
#elif TILE_COLUMNS <= 8
    for (int column = 0; column < width; ++column) {
        for (int row = 0; row < height; ++row) {
            MOVE(out[column * rows + row], in[row * columns + column])
        }
    }
#else
    WORD turned[TILE_COLUMNS * TILE_ROWS * WORDS];
#define TURNED(column, row) ((Moved*)turned)[(column) * TILE_ROWS + (row)]
#if BLOCK > 1
    if (height >= BLOCK && width >= BLOCK) {
        // The last blocks overlap those before them.
        for (int row = 0; row < height; row += BLOCK) {
            for (int column = 0; column < width; column += BLOCK) {
                const int top = min(row, height - BLOCK);
                const int left = min(column, width - BLOCK);
                turn_block(from + top * columns + left, columns, turned + left * TILE_ROWS + top);
            }
        }
    } else
#endif
    {
        for (int row = 0; row < height; ++row) {
            for (int column = 0; column < width; ++column) {
                MOVE(TURNED(column, row), in[row * columns + column])
            }
        }
    }
    for (int column = 0; column < width; ++column) {
        int row = 0;
#if BLOCK > 1
        for (; row + BLOCK <= height; row += BLOCK) {
            ((global LooseLine*)(to + column * rows + row))->line =
                ((LooseLine*)(turned + column * TILE_ROWS + row))->line;
        }
#endif
        for (; row < height; ++row) {
            MOVE(out[column * rows + row], TURNED(column, row))
        }
    }
#endif
}
