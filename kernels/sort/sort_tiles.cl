// A radix sort for warps of 32 work-items, in which each pass reads the keys only once. That is the
// "onesweep" method of Adinets and Merrill.
//
// The kernel `count_keys` first finds where each digit's keys will start in each pass. Then a
// launch of `sort_pass` follows for each pass. A work-group sorts one "tile" by the digit in local
// memory, learns from the earlier tiles how many keys of each digit they have, and writes its own
// after those. Keys that fit in one tile take only the kernel `sort_tile`.
//
// Each warp has ROWS rows of the tile, and a row has one key for each lane.
#include "digits.h"
#include "group_size.h"
#include "lane_sums.h"

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define WARPS (GROUP / KILN_WARP_SIZE)
#define TILE (GROUP * ROWS)
#define EACH_ROW _Pragma("unroll") for (uint row = 0; row < ROWS; ++row)

// The "board" is the global memory that the work-groups share, and starts as zeros. It has a
// counter of the tiles taken in each pass, the digits' starts in each pass, and a note for each
// digit of each tile.
#define BOARD_STARTS PASSES
#define BOARD_NOTES (BOARD_STARTS + PASSES * DIGITS)

// A "note" has its kind in its top two bits. OWN_COUNT is of the tile's keys alone. END is where
// they end in the output, and has another kind in odd passes: so the last pass's notes count as
// missing.
#define OWN_COUNT (1UL << 62)
#define END(pass) ((2UL + (pass) % 2) << 62)
#define KIND_OF(note) ((note) & (3UL << 62))

// A tile's keys in sorted order, and later its values.
typedef union {
    KeyBits keys[TILE];
#if HAS_VALUES
    Moved values[TILE];
#endif
} Stage;

IN_GROUPS_OF(GROUP)
kernel void count_keys(global const KeyBits* keys, ulong count, uint flip, global ulong* board) {
    enum { BATCH = 8 };
    local uint counts[PASSES][DIGITS];
    const uint id = get_local_id(0);
    if (id < DIGITS) {
#pragma unroll
        for (uint pass = 0; pass < PASSES; ++pass) {
            counts[pass][id] = 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (ulong first = get_group_id(0) * GROUP * BATCH + id; first < count;
         first += get_num_groups(0) * GROUP * BATCH) {
        const uint left = min(count - first, (ulong)GROUP * BATCH);
        KeyBits own[BATCH];
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            own[item] = item * GROUP < left ? keys[first + item * GROUP] : 0;
        }
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            if (item * GROUP < left) {
#pragma unroll
                for (uint pass = 0; pass < PASSES; ++pass) {
                    atomic_inc(&counts[pass][digit_of(own[item], pass, flip)]);
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // A digit starts at the sum of where it would start in each work-group. A warp takes a pass.
    const uint pass = id / KILN_WARP_SIZE;
    if (pass < PASSES) {
        uint before = 0;
#pragma unroll
        for (uint digit = kiln_lane(); digit < DIGITS; digit += KILN_WARP_SIZE) {
            const uint through = before + sum_through_lane(counts[pass][digit]);
            atom_add(&board[BOARD_STARTS + pass * DIGITS + digit], through - counts[pass][digit]);
            before = kiln_shuffle(through, KILN_WARP_SIZE - 1);
        }
    }
}

// Where the work-item's key of the first row lies in a tile of `rows` rows for each warp.
INLINE uint own_place(uint rows) {
    return (uint)get_local_id(0) / KILN_WARP_SIZE * KILN_WARP_SIZE * rows + kiln_lane();
}

// What fills a tile after its last key. It sorts last.
INLINE KeyBits padding_key(uint flip) { return flip != 0 ? FIRST_KEY : LAST_KEY; }

// `counts` has a counter for each digit of each warp.
INLINE void clear_counts(local uint* counts) {
#pragma unroll
    for (uint turn = 0; turn < DIGITS / KILN_WARP_SIZE; ++turn) {
        counts[get_local_id(0) + turn * GROUP] = 0;
    }
}

// Counts the digits, and returns the tile's count of the digit that is the work-item's id.
INLINE uint count_digits(const KeyBits* keys, uint rows, uint pass, uint flip, local uint* counts) {
    const uint id = get_local_id(0);
    EACH_ROW if (row < rows) {
        atomic_inc(&counts[id / KILN_WARP_SIZE * DIGITS + digit_of(keys[row], pass, flip)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint total = 0;
    if (id < DIGITS) {
#pragma unroll
        for (uint warp = 0; warp < WARPS; ++warp) {
            total += counts[warp * DIGITS + id];
        }
    }
    return total;
}

// Replaces each count by where its keys start in the sorted tile. Takes what count_digits gave, and
// returns where that digit starts.
INLINE uint place_digits(uint total, local uint* counts, local uint* warp_totals) {
    const uint id = get_local_id(0);
    const uint through = sum_through_lane(total);
    if (kiln_lane() == KILN_WARP_SIZE - 1) {
        warp_totals[id / KILN_WARP_SIZE] = through;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint start = through - total;
    if (id < DIGITS) {
#pragma unroll
        for (uint warp = 0; warp < DIGITS / KILN_WARP_SIZE - 1; ++warp) {
            start += warp < id / KILN_WARP_SIZE ? warp_totals[warp] : 0;
        }
        uint next = start;
#pragma unroll
        for (uint warp = 0; warp < WARPS; ++warp) {
            const uint count = counts[warp * DIGITS + id];
            counts[warp * DIGITS + id] = next;
            next += count;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return start;
}

// A bit for each lane that has the same digit.
INLINE uint lanes_alike(uint digit) {
    uint alike = ~0U;
#pragma unroll
    for (uint bit = 0; bit < DIGIT_BITS; ++bit) {
        // In this form, the assembler finds all the bits' predicates with one instruction.
        uint agreeing;
        __asm__ volatile("{ .reg .pred set; and.b32 %0, %1, %2; setp.ne.u32 set, %0, 0; "
                         "vote.sync.ballot.b32 %0, set, -1; @!set not.b32 %0, %0; }"
                         : "=r"(agreeing)
                         : "r"(digit), "r"(1U << bit));
        alike &= agreeing;
    }
    return alike;
}

// Takes the next place in the sorted tile for a row's key. The last of the lanes with a digit takes
// the places for them all.
INLINE uint take_place(uint digit, local uint* counts) {
    const uint alike = lanes_alike(digit);
    const uint last = KILN_WARP_SIZE - 1 - clz(alike);
    const uint through = popcount(alike & (~0U >> (KILN_WARP_SIZE - 1 - kiln_lane())));
    uint first = 0;
    if (kiln_lane() == last) {
        first =
            atomic_add(&counts[(uint)get_local_id(0) / KILN_WARP_SIZE * DIGITS + digit], through);
    }
    return kiln_shuffle(first, last) + through - 1;
}

// Where the tile's keys of one digit start in the output. `notes` is that digit's note in the first
// tile. Several are read at once, since each read takes long.
INLINE ulong look_back(volatile global ulong* notes, uint tile, uint pass) {
    enum { LOOK = 4 };
    ulong start = 0;
    while (true) {
        ulong seen[LOOK];
#pragma unroll
        for (uint back = 0; back < LOOK; ++back) {
            seen[back] = notes[(ulong)sub_sat(tile, back + 1) * DIGITS];
        }
#pragma unroll
        for (uint back = 0; back < LOOK; ++back) {
            const ulong kind = KIND_OF(seen[back]);
            if (kind == END(pass)) {
                return start + (seen[back] - kind);
            }
            if (kind != OWN_COUNT) {
                break;
            }
            start += seen[back] - kind;
            --tile;
        }
    }
}

// With no `out_keys`, only the values are written.
IN_GROUPS_OF(GROUP)
kernel void sort_pass(global const KeyBits* in_keys, global const WORD* in_values,
                      global KeyBits* out_keys, global WORD* out_values, ulong count, uint flip,
                      uint pass, volatile global ulong* board) {
    local Stage stage;
    local uint counts[WARPS * DIGITS];
    local uint warp_totals[WARPS];
    // For each digit, what leads from a place in the sorted tile to one in the output.
    local ulong shifts[DIGITS];
    local uint drawn;
    const uint id = get_local_id(0);
    // Tiles are taken as work-groups start, so that one only ever waits for another that is
    // running.
    if (id == 0) {
        drawn = atomic_inc((volatile global uint*)&board[pass]);
    }
    clear_counts(counts);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint tile = drawn;
    const ulong own = (ulong)tile * TILE + own_place(ROWS);
    const uint size = min(count - (ulong)tile * TILE, (ulong)TILE);
    const int left = size - own_place(ROWS);

    KeyBits keys[ROWS];
    if (size == TILE) {
        EACH_ROW { keys[row] = in_keys[own + row * KILN_WARP_SIZE]; }
    } else {
        EACH_ROW {
            keys[row] = (int)row * KILN_WARP_SIZE < left ? in_keys[own + row * KILN_WARP_SIZE]
                                                         : padding_key(flip);
        }
    }
    const uint total = count_digits(keys, ROWS, pass, flip, counts);
    volatile global ulong* const notes = board + BOARD_NOTES + id % DIGITS;
    if (id < DIGITS && tile != 0) {
        atom_xchg(&notes[(ulong)tile * DIGITS], OWN_COUNT + total);
    }
    const uint start_in_tile = place_digits(total, counts, warp_totals);
    uint places[ROWS];
    EACH_ROW {
        places[row] = take_place(digit_of(keys[row], pass, flip), counts);
        stage.keys[places[row]] = keys[row];
    }
#if HAS_VALUES
    Moved values[ROWS];
    EACH_ROW if ((int)row * KILN_WARP_SIZE < left) {
        values[row] = value_at(in_values, own + row * KILN_WARP_SIZE);
    }
#endif
    if (id < DIGITS) {
        const ulong start =
            tile == 0 ? board[BOARD_STARTS + pass * DIGITS + id] : look_back(notes, tile, pass);
        atom_xchg(&notes[(ulong)tile * DIGITS], END(pass) + start + total);
        shifts[id] = start - start_in_tile;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint digits[ROWS];
    EACH_ROW {
        const KeyBits key = stage.keys[id + row * GROUP];
        digits[row] = digit_of(key, pass, flip);
        const ulong to = shifts[digits[row]] + (id + row * GROUP);
        if ((!ARE_POSITIONS || out_keys) && id + row * GROUP < size) {
            out_keys[to] = key;
        }
    }
#if HAS_VALUES
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_ROW if ((int)row * KILN_WARP_SIZE < left) { stage.values[places[row]] = values[row]; }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_ROW if (id + row * GROUP < size) {
        ((global Moved*)out_values)[shifts[digits[row]] + (id + row * GROUP)] =
            stage.values[id + row * GROUP];
    }
#endif
}

// All passes for at most one tile. An output may be the same as its input.
IN_GROUPS_OF(GROUP)
kernel void sort_tile(global const KeyBits* in_keys, global const WORD* in_values,
                      global KeyBits* out_keys, global WORD* out_values, uint count, uint flip) {
    local Stage stage;
    local uint counts[WARPS * DIGITS];
    local uint warp_totals[WARPS];
    const uint rows = (count + GROUP - 1) / GROUP;
    const uint own = own_place(rows);
    KeyBits keys[ROWS];
    Moved values[ROWS];
    // The padding starts last, and so stays last.
#define EACH_REAL_ROW EACH_ROW if (row < rows && own + row * KILN_WARP_SIZE < count)
    EACH_ROW { keys[row] = padding_key(flip); }
    EACH_REAL_ROW {
        keys[row] = in_keys[own + row * KILN_WARP_SIZE];
#if HAS_VALUES
        values[row] = value_at(in_values, own + row * KILN_WARP_SIZE);
#endif
    }
#pragma unroll 1
    for (uint pass = 0; pass < PASSES; ++pass) {
        clear_counts(counts);
        barrier(CLK_LOCAL_MEM_FENCE);
        place_digits(count_digits(keys, rows, pass, flip, counts), counts, warp_totals);
        uint places[ROWS];
        EACH_ROW if (row < rows) {
            places[row] = take_place(digit_of(keys[row], pass, flip), counts);
            stage.keys[places[row]] = keys[row];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH_REAL_ROW { keys[row] = stage.keys[own + row * KILN_WARP_SIZE]; }
#if HAS_VALUES
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH_REAL_ROW { stage.values[places[row]] = values[row]; }
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH_REAL_ROW { values[row] = stage.values[own + row * KILN_WARP_SIZE]; }
#endif
    }
    EACH_REAL_ROW {
        if (out_keys) {
            out_keys[own + row * KILN_WARP_SIZE] = keys[row];
        }
#if HAS_VALUES
        ((global Moved*)out_values)[own + row * KILN_WARP_SIZE] = values[row];
#endif
    }
}
