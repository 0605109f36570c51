// Which work-items are active. One that has jumped, or has taken the other branch, is paused.
#pragma once

#include "target/range.cuh"

// The first array of the work-items' memory has 0 for an active one, and else the number of the
// place where it goes on.
inline int* pauses_of(Range range) { return (int*)range.group->item_memory; }

// Active work-items that are neighbours. While any is paused, the next arrays list all such runs.
struct Run {
    short first, end, y, z;
};
inline Run* runs_of(Range range) { return (Run*)(pauses_of(range) + range.group->item_capacity()); }

__attribute__((noinline)) static int list_runs(const int* pauses, Axes<int> size, Run* runs) {
    int count = 0;
    for (short z = 0; z < size.z; ++z) {
        for (short y = 0; y < size.y; ++y, pauses += size.x) {
            for (short x = 0; x < size.x; ++x) {
                const short first = x;
                while (x < size.x && pauses[x] == 0) {
                    ++x;
                }
                runs[count] = {first, x, y, z};
                count += x != first;
            }
        }
    }
    return count;
}

template <class Change> void change_pauses(Range range, const Change& change) {
    Group& group = *range.group;
    int* const pauses = pauses_of(range);
    int active = 0;
    for (int index = 0; index < group.item_count(); ++index) {
        pauses[index] = change(pauses[index]);
        active += pauses[index] == 0;
    }
    group.are_all_active = active == group.item_count();
    group.runs = group.are_all_active || active == 0
                     ? 0
                     : list_runs(pauses, range.local_size(), runs_of(range));
}

inline void activate_all_items(Range range) {
    memset(pauses_of(range), 0, range.group->item_count() * sizeof(int));
}
inline void count_active_items(Range range) {
    change_pauses(range, [](int pause) { return pause; });
}
inline void resume_items(Range range, int place) {
    if (!range.group->are_all_active) {
        change_pauses(range, [=](int pause) { return pause == place ? 0 : pause; });
    }
}
// Pauses the active work-items for `place`, and resumes those that were.
inline void trade_items(Range range, int place) {
    change_pauses(range, [=](int pause) {
        return pause == place ? 0 : pause == 0 ? place : pause;
    });
}
inline int has_active_items(Range range) {
    return range.group->are_all_active || range.group->runs != 0;
}
