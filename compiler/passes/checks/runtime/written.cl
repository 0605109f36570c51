// Finds reads of what nothing wrote. Each byte has a *mark*, a byte that is 1 once it was written.
// A struct's `shape` has a letter for each of its bytes, and a '.' for those of its padding.
#pragma once

#include "state.cl"

#define four_marks 0x01010101

static bool kiln_is_padding(constant char* shape, ulong at) {
    return shape != 0 && shape[at] == '.';
}

static bool kiln_is_few_words(global uchar* marks, ulong bytes) {
    return bytes % 4 == 0 && bytes <= 16 && (ulong)marks % 4 == 0;
}

// `bytes` if there is none.
static apart uint kiln_first_unwritten(global uchar* marks, uint at, uint bytes,
                                       constant char* shape) {
    while (at < bytes && (marks[at] != 0 || kiln_is_padding(shape, at))) {
        ++at;
    }
    return at;
}

static void kiln_expect_written(State state, uint site, Origin origin, ulong offset, uint bytes,
                                constant char* shape) {
    if (origin.marks == 0) {
        return;
    }
    global uchar* marks = origin.marks + offset;
    uint all = 0;
    if (bytes <= 2) {
        all = (marks[0] & marks[bytes - 1]) * four_marks;
    } else if (kiln_is_few_words(marks, bytes)) {
        all = four_marks;
        for (uint word = 0; word < bytes / 4; ++word) {
            all &= ((global uint*)marks)[word];
        }
    }
    if (all != four_marks) {
        // Another group may have written it since it came into the cache.
        uint first = 0;
        while ((first = kiln_first_unwritten(marks, first, bytes, shape)) < bytes &&
               ((volatile global uchar*)marks)[first] != 0) {
            ++first;
        }
        if (first != bytes) {
            kiln_report(state, site, problem_unwritten, offset + first, origin.size, origin.object,
                        1);
        }
    }
}

static apart void kiln_mark_bytes(global uchar* marks, ulong bytes) {
    for (ulong at = 0; at < bytes; ++at) {
        marks[at] = 1;
    }
}

static void kiln_mark_written(Origin origin, ulong offset, ulong bytes) {
    if (origin.marks == 0) {
        return;
    }
    global uchar* marks = origin.marks + offset;
    if (bytes == 1 || bytes == 2) {
        marks[0] = marks[bytes - 1] = 1;
    } else if (kiln_is_few_words(marks, bytes)) {
        for (uint word = 0; word < bytes / 4; ++word) {
            ((global uint*)marks)[word] = four_marks;
        }
    } else {
        kiln_mark_bytes(marks, bytes);
    }
}
