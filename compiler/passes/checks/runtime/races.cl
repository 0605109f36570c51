// Finds races. Each 1, 2 or 4 bytes of memory have a *cell* of three *stamps*: that of the last
// write, that of the last read, and a witness, which is an earlier access that is not ordered with
// those. An access leaves its own stamp, and compares it with the others. From the top, a stamp has
//
//     the group (16 bits), its *epoch* (11), the work-item (10), the site (13),
//     whether it is atomic (1), whether an atomic may follow it (1), and a hash of the value (12).
//
// The epoch counts the barriers that the group has passed. Local memory needs no group, so its
// epoch has those bits too. A read has no hash. What doesn't fit its bits makes two accesses look
// ordered or equal, so it may hide a race, but never makes one up.
#pragma once

#include "written.cl"

#define group_shift 48
#define epoch_shift 37
#define item_shift 27
#define group_bits (~0UL << group_shift)
#define time_bits (~0UL << epoch_shift)
#define epoch_bits (time_bits & ~group_bits)
#define item_bits (0x3ffUL << item_shift)
#define value_bits ((1UL << stamp_value_bits) - 1)

// Numbers that are a power of two apart mostly stay different.
static void kiln_set_identity(State state, ulong group, uint item) {
    const ulong own = (ulong)(item ^ (item >> 10) * 0x155) << item_shift & item_bits;
    state->stamp = (group + (group >> 16) * 0x9e37) << group_shift | own;
    state->local_stamp = 1UL << epoch_shift | own;
}

static void kiln_pass_barrier(State state, uint flags) {
    if (state->skips_barrier) {
        state->skips_barrier = false;
        return;
    }
    if (flags & CLK_LOCAL_MEM_FENCE) {
        state->local_stamp += 1UL << epoch_shift;
    }
    if ((flags & CLK_GLOBAL_MEM_FENCE) && (state->stamp & epoch_bits) != epoch_bits) {
        state->stamp += 1UL << epoch_shift;
        // In the last epoch, a group's work-items all count as one.
        state->stamp &= (state->stamp & epoch_bits) == epoch_bits ? time_bits : ~0UL;
    }
    state->own_cell = 0;
    state->synced = 0;
}

// `synced` has the bits in which a work-item's number may differ from this one's, if the two could
// have met since the last barrier.
static void kiln_pass_atomic(State state) { state->synced = item_bits; }
static void kiln_pass_sub_group_barrier(State state) {
    state->synced |= (ulong)(get_max_sub_group_size() - 1) << item_shift;
}

// A work-item does its share of an asynchronous copy under another number, so that its own accesses
// race with the copy too. A second call ends that.
static void kiln_switch_role(State state) {
    const ulong other = 0x200UL << item_shift;
    state->stamp ^= (state->stamp & epoch_bits) == epoch_bits ? 0 : other;
    state->local_stamp ^= other;
    state->own_cell = 0;
}

// A *view* says what orders an access: it has `group_bits` where there are other groups, `synced`,
// and `mark_acquires` if the result of an atomic may have been used before.
static ulong kiln_view(State state, bool is_local, uint mark) {
    return (is_local ? 0 : group_bits) | state->synced | (mark & mark_acquires);
}
static ulong kiln_stamp(State state, bool is_local, uint mark) {
    return (is_local ? state->local_stamp : state->stamp) | (mark & ~mark_acquires);
}

static bool kiln_lacks_barrier(ulong earlier, ulong own, ulong view) {
    const ulong change = earlier ^ own;
    return earlier != 0 && ((change & view & group_bits) != 0 ||
                            ((change & time_bits) == 0 && (change & item_bits) != 0));
}

static bool kiln_is_race(ulong earlier, ulong own, ulong view) {
    const ulong change = earlier ^ own;
    const bool are_reads = ((earlier | own) & value_bits) == 0;
    const bool are_atomic = (earlier & own & stamp_atomic) != 0;
    const bool is_same_value = ((change & value_bits) | ((earlier | own) & stamp_atomic)) == 0;
    const bool has_acquired = (change & view & group_bits) != 0 ? (view & mark_acquires) != 0
                                                                : (change & item_bits & ~view) == 0;
    return kiln_lacks_barrier(earlier, own, view) && !are_reads && !are_atomic && !is_same_value &&
           !(has_acquired && (earlier & stamp_releases) != 0);
}

// The stamp that `own` races with, or 0.
static apart ulong kiln_rival(ulong first, ulong second, ulong own, ulong view) {
    return kiln_is_race(first, own, view) ? first : kiln_is_race(second, own, view) ? second : 0;
}

// Without wide atomics, two accesses at the very same time may miss each other.
static ulong kiln_leave_stamp(volatile global ulong* place, ulong own) {
#ifdef cl_khr_int64_base_atomics
    return atom_xchg(place, own);
#else
    const ulong earlier = *place;
    *place = own;
    return earlier;
#endif
}

// Both of these return a rival, or 0. They leave their stamp before they look for the other's.
static ulong kiln_stamp_read(volatile global ulong* cell, ulong plane, ulong own, ulong view) {
    const ulong other_groups = view & group_bits;
    const ulong reader = cell[plane];
    const ulong witness = cell[2 * plane];
    // No write could be ordered with both of those, and not with this read.
    const bool has_two = reader != 0 && witness != 0 &&
                         (((reader ^ witness) & other_groups) != 0 ||
                          (((reader ^ own) | (witness ^ own)) & time_bits) == 0);
    if (!has_two && (reader == 0 || (reader ^ own) >> item_shift != 0)) {
        const ulong earlier = kiln_leave_stamp(cell + plane, own);
        const bool has_stranger = witness != 0 && ((witness ^ own) & other_groups) != 0;
        if (kiln_lacks_barrier(earlier, own, view) &&
            (!has_stranger || ((earlier ^ own) & other_groups) != 0)) {
            cell[2 * plane] = earlier;
        }
    }
    const ulong writer = *cell;
    return kiln_lacks_barrier(writer, own, view) || (witness & value_bits) != 0
               ? kiln_rival(writer, witness, own, view)
               : 0;
}

// `word` has the cell's bytes.
static ulong kiln_stamp_write(volatile global ulong* cell, ulong plane, ulong own, ulong view,
                              uint word) {
    own |= max((word + 1) * 0x9e3779b1 >> (32 - stamp_value_bits), 1U);
    const ulong writer = kiln_leave_stamp(cell, own);
    const ulong reader = cell[plane];
    const ulong witness = cell[2 * plane];
    ulong rival = 0;
    if (kiln_lacks_barrier(writer, own, view)) {
        rival = kiln_rival(writer, 0, own, view);
        cell[2 * plane] = writer;
    }
    // Atomics don't race with each other, so a plain write must outlast them.
    if (writer != 0 && (own & ~writer & stamp_atomic) != 0) {
        cell[plane] = writer;
    }
    if (rival == 0 &&
        (kiln_lacks_barrier(reader, own, view) || kiln_lacks_barrier(witness, own, view))) {
        rival = kiln_rival(reader, witness, own, view);
    }
    return rival;
}

// Up to four bytes of a value, less its padding.
static apart uint kiln_word_of(private const uchar* value, constant char* shape, ulong at,
                               uint bytes) {
    uint word = 0;
    for (uint next = 0; next < bytes; ++next) {
        word |= kiln_is_padding(shape, at + next) ? 0 : (uint)value[at + next] << 8 * next;
    }
    return word;
}

// `mark` is the site's part of the stamp. A work-item may read back what it has just written: if
// another one wrote something else there, that is a race already.
static void kiln_note_read(State state, uint site, uint mark, Origin origin, ulong offset,
                           ulong bytes) {
    global ulong* cell = origin.cells + (offset >> origin.shift);
    if (origin.cells == 0 || (cell == state->own_cell && bytes >> origin.shift == 1)) {
        return;
    }
    ulong rival = 0;
#pragma unroll 1
    for (ulong cells = bytes >> origin.shift; cells > 0 && rival == 0; --cells) {
        rival = kiln_stamp_read(cell++, state->plane, kiln_stamp(state, origin.is_local, mark),
                                kiln_view(state, origin.is_local, mark));
    }
    if (rival != 0) {
        kiln_report(state, site, problem_race, offset, rival, origin.object, bytes);
    }
}

// The same for a few bytes of local memory, which kernels read over and over. Only this group uses
// those cells, so this needs no atomics, and may use the caches.
static void kiln_note_local_read(State state, uint site, uint mark, Origin origin, ulong offset,
                                 uint bytes) {
    global ulong* cell = origin.cells + (offset >> state->local_shift);
    if (origin.cells == 0 || (cell == state->own_cell && bytes >> state->local_shift == 1)) {
        return;
    }
    const ulong own = kiln_stamp(state, true, mark);
    for (uint cells = bytes >> state->local_shift; cells > 0; --cells, ++cell) {
        global ulong* last = cell + state->plane;
        const ulong witness = last[state->plane];
        const bool has_witness = ((witness ^ own) & time_bits) == 0;
        ulong reader = *last;
        if (((reader ^ own) & time_bits) != 0) {
            // Of the work-items that run in step, one wins. The others become the witness.
            *last = own;
            reader = last[state->zero];
        }
        if (!has_witness && (reader ^ own) >> item_shift != 0) {
            last[state->plane] = own;
        }
        const ulong writer = *cell;
        if (((writer ^ own) & time_bits) == 0) {
            const ulong rival = kiln_rival(writer, witness, own, kiln_view(state, true, mark));
            if (rival != 0) {
                kiln_report(state, site, problem_race, offset, rival, origin.object, bytes);
            }
        }
    }
}

// With no `value`, it counts as another one than any other work-item's.
static void kiln_note_write(State state, uint site, uint mark, Origin origin, ulong offset,
                            ulong bytes, private const uchar* value, constant char* shape) {
    if (origin.cells == 0) {
        return;
    }
    global ulong* cell = origin.cells + (offset >> origin.shift);
    state->own_cell = (mark & stamp_atomic) == 0 ? cell : 0;
    const ulong own = kiln_stamp(state, origin.is_local, mark);
    const uint size = 1 << origin.shift;
    ulong rival = 0;
#pragma unroll 1
    for (ulong at = 0; at < bytes && rival == 0; at += size) {
        uint word = own >> item_shift ^ own >> group_shift;
        if (value != 0 && bytes == 4 && shape == 0) {
            // The commonest values can stay in their register.
            word = as_uint((uchar4)(value[0], value[1], value[2], value[3])) >> 8 * (uint)at &
                   ~0U >> (32 - 8 * size);
        } else if (value != 0) {
            word = kiln_word_of(value, shape, at, size);
        }
        rival = kiln_stamp_write(cell++, state->plane, own, kiln_view(state, origin.is_local, mark),
                                 word);
    }
    if (rival != 0) {
        kiln_report(state, site, problem_race, offset, rival, origin.object, bytes);
    }
}
