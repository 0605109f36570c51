// Brings one operand's part of a slab into local memory. product_tiles.cl includes this once for
// each, with OPERAND as A_ or B_. OWN(name) puts that before a name, so OWN(TILE) is A_TILE.
//
// In global memory, that part is "lines" of neighbouring elements, which run along k or across it.
// It is moved in words of OWN(WIDTH) elements. In local memory the lines are OWN(PITCH) apart,
// unless the part is OWN(TURNED): then each line becomes a column.
#define OWN(name) JOIN(OPERAND, name)

#define LINES (OWN(ALONG_K) ? OWN(TILE) : TILE_K)
#define LINE_WORDS ((OWN(ALONG_K) ? TILE_K : OWN(TILE)) / OWN(WIDTH))
// The work-items cover DOWN lines of ACROSS words at once. With eight across, those that turn a
// line write to different banks.
#define ACROSS (OWN(TURNED) ? 8 : LINE_WORDS < GROUP ? LINE_WORDS : GROUP)
#define DOWN (GROUP / ACROSS)
#define TURNS_ACROSS (LINE_WORDS / ACROSS)
#define TURNS ((LINES + DOWN - 1) / DOWN * TURNS_ACROSS)

// Each is the sum of a part from the id and a constant.
#define OWN_LINE ((uint)get_local_id(0) / ACROSS)
#define OWN_COLUMN ((uint)get_local_id(0) % ACROSS * OWN(WIDTH))
#define LINE_STEP(turn) ((turn) / TURNS_ACROSS * DOWN)
#define COLUMN_STEP(turn) ((turn) % TURNS_ACROSS * ACROSS * OWN(WIDTH))
#if SWIZZLES
// Lines have no gaps, and are cut after 64 elements. In each of eight lines, the words have another
// order.
#define PLACE(line, column)                                                                        \
    ((column) / 64 * 64 * LINES + (line) * 64 + ((column) % 64 ^ (line) % 8 * 8))
#else
#define PLACE(line, column)                                                                        \
    (OWN(TURNED) ? (column) * OWN(PITCH) + (line) : (line) * OWN(PITCH) + (column))
#endif
#define PLACE_OF(turn) (PLACE(OWN_LINE, OWN_COLUMN) + PLACE(LINE_STEP(turn), COLUMN_STEP(turn)))
#define HAS_WORK (LINES >= DOWN || OWN_LINE < LINES)

typedef struct {
    // The work-item's first element of the next slab.
    global const Stored* next;
    uint line_step;
    // The elements across k, and along it, from the next slab's corner to the matrix's end.
    int size;
    int depth;
#if !COPIES_AHEAD
    OWN(WORD) held[TURNS];
#endif
} OWN(Reader);

INLINE void OWN(open)(OWN(Reader) * reader, global const Stored* matrix, Steps steps, uint first,
                      uint size, uint depth) {
    reader->line_step = OWN(ALONG_K) ? steps.across : steps.along;
    reader->next =
        matrix + (ulong)first * steps.across + (ulong)OWN_LINE * reader->line_step + OWN_COLUMN;
    reader->size = size - first;
    reader->depth = depth;
}

INLINE void OWN(fetch_words)(OWN(Reader) * reader, uint local_address, bool whole) {
    const int lines = (OWN(ALONG_K) ? reader->size : reader->depth) - (int)OWN_LINE;
    const int columns = (OWN(ALONG_K) ? reader->depth : reader->size) - (int)OWN_COLUMN;
#pragma unroll
    for (int turn = 0; turn < TURNS; ++turn) {
        const bool is_there = whole || (LINE_STEP(turn) < lines && COLUMN_STEP(turn) < columns);
        global const Stored* const from =
            reader->next + (ulong)LINE_STEP(turn) * reader->line_step + COLUMN_STEP(turn);
#if COPIES_AHEAD
        copy_ahead(local_address + PLACE_OF(turn) * (uint)sizeof(Stored), from, sizeof(OWN(WORD)),
                   is_there);
#else
        reader->held[turn] = 0;
        if (is_there) {
            reader->held[turn] = *(global const OWN(WORD)*)from;
        }
#endif
    }
}

// Starts to load the next slab, with zeros beyond the matrix.
INLINE void OWN(fetch)(OWN(Reader) * reader, uint local_address) {
    if (HAS_WORK) {
        if (reader->size >= OWN(TILE) && reader->depth >= TILE_K) {
            OWN(fetch_words)(reader, local_address, /*whole=*/true);
        } else {
            OWN(fetch_words)(reader, local_address, /*whole=*/false);
        }
    }
    reader->next += OWN(ALONG_K) ? TILE_K : (ulong)TILE_K * reader->line_step;
    reader->depth -= TILE_K;
}

#if !COPIES_AHEAD
INLINE void OWN(publish)(const OWN(Reader) * reader, local Stored* to) {
#pragma unroll
    for (int turn = 0; turn < TURNS; ++turn) {
        if (HAS_WORK) {
            *(local OWN(WORD)*)(to + PLACE_OF(turn)) = reader->held[turn];
        }
    }
}
#endif

#undef OPERAND
