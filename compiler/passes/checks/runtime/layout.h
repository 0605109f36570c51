// What a checked kernel and the host exchange. This file is both OpenCL C and C++.
#pragma once

// NOLINTBEGIN(*-avoid-c-arrays, performance-enum-size, *-use-enum-class, *-enum-initial-value)
enum Problem {
    problem_extent = 1,
    problem_subscript,
    problem_pixel,
    problem_unwritten,
    problem_race,
    problem_absence,
    problem_division,
};

// The objects that no program declares.
enum { unknown_object, null_object, unset_object, first_own_object };

// A finding's key is its site, some bits of its object, and its Problem.
enum { key_object_shift = 4, key_site_shift = 14 };
// A race's sighting has the other access's stamp; see races.cl.
enum { stamp_value_bits = 12, stamp_releases = 1 << 12, stamp_atomic = 1 << 13 };
enum { stamp_site_shift = 14, stamp_site_bits = 13, mark_acquires = 1 };

enum { max_findings = 64, max_sightings = 16, max_remembered = 12 };

// One finding. All zero for none.
struct Tally {
    uint key;
    uint items;
    // The number of the first work-item, with all its bits flipped.
    uint first;
    uint sightings;
};

// What a work-item saw, while it was the first so far.
struct Sighting {
    ulong item;
    // The offset in bytes and the object's size, or an index and the array's length. For a pixel, x
    // and y, and the width and the height. For a race, `size` is the other's stamp.
    ulong at, size;
    // The object, and the bytes accessed. For a pixel, z and the depth.
    uint object, bytes;
};

// The host clears the summary before a launch, and reads the sightings only if it has a finding.
struct Summary {
    struct Tally tallies[max_findings];
    ulong has_more;
};
struct Report {
    struct Summary summary;
    struct Sighting sightings[max_findings][max_sightings];
};

// A launch's *scratch* memory starts out as zeros. It has, in this order:
// - a header for each *slot*, which is what a work-group borrows while it runs;
// - for each slot, a byte per byte of local memory, which says whether that was written;
// - three *planes* of cells; see races.cl. Each has those of the program's variables, of the
//   buffers and of the slots.
enum { slot_header_size = 128, local_alignment = 16 };
struct LaunchLayout {
    // A work-item's number is x + width * (y + height * z) - first_item.
    ulong width, height, first_item;
    ulong slots, local_bytes;
    // Where the planes start, in bytes. The others count cells.
    ulong planes, plane, slot_cells;
    ulong has_variable_cells;
    // It is 0, which no compiler can know.
    ulong zero;
};

// What a kernel is told of each of its pointers.
struct PointerLayout {
    ulong size;
    // Where it starts in the buffer's marks, or among the group's local memory.
    ulong offset;
    // The number of its first cell, plus 1. It is 0 if it has none.
    ulong cells;
    // A cell stands for 1 << shift bytes.
    ulong shift;
};
// NOLINTEND(*-avoid-c-arrays, performance-enum-size, *-use-enum-class, *-enum-initial-value)
