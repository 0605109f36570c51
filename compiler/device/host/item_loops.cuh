// What a kernel needs once it has been split at its barriers: loops over the work-items of a group,
// and room for what each must keep from one loop to the next. See passes/work_groups/split.hpp.
#pragma once

#include "target/range.cuh"
#include "types/scalars.cuh"

// Where the work-item keeps one of its variables. Each variable has an array, with an element of
// `stride` bytes per work-item.
inline void* item_place(Range range, long offset, long stride) {
    return range.group->item_memory + offset * range.group->item_capacity() + range.index * stride;
}

// Sets an array or a struct there.
template <class T, class Value> void copy_object(T& to, const Value& from) {
    memcpy((void*)&to, (const void*)&from, sizeof to);
}

// The first of those arrays has 0 for a work-item that is active. For one that has jumped or took
// the other branch, it has the number of the place where that work-item goes on.
inline int* pauses_of(Range range) { return (int*)range.group->item_memory; }
// While any is paused, the second lists the ids of those that are active, with 10 bits for each axis.
inline int* active_ids_of(Range range) { return pauses_of(range) + range.group->item_capacity(); }

__attribute__((noinline)) static void list_active(const int* pauses, Axes<int> size, int* ids) {
    for (int z = 0; z < size.z; ++z) {
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                *ids = z << 20 | y << 10 | x;
                ids += *pauses++ == 0;
            }
        }
    }
}

template <class Change> void change_pauses(Range range, const Change& change) {
    int* const pauses = pauses_of(range);
    int active = 0;
    for (int index = 0; index < range.group->item_count(); ++index) {
        pauses[index] = change(pauses[index]);
        active += pauses[index] == 0;
    }
    range.group->active_items = active;
    if (active != 0 && active != range.group->item_count()) {
        list_active(pauses, range.local_size(), active_ids_of(range));
    }
}
inline void count_active_items(Range range) {
    change_pauses(range, [](int pause) { return pause; });
}
inline void resume_items(Range range, int place) {
    if (range.group->active_items != range.group->item_count()) {
        change_pauses(range, [=](int pause) { return pause == place ? 0 : pause; });
    }
}
// Pauses the active work-items for `place`, and resumes those that were.
inline void trade_items(Range range, int place) {
    change_pauses(range, [=](int pause) { return pause == place ? 0 : pause == 0 ? place : pause; });
}
inline int has_active_items(Range range) { return range.group->active_items != 0; }

// If the work-items `are_independent`, the compiler may run several in the lanes of one vector with
// no regard to the memory that they use.
template <bool are_independent, class Work> void for_each_item(Range range, const Work& work) {
    Group* const group = range.group;
    const auto [width, height, depth] = group->items;
    for (int z = 0; z < depth; ++z) {
        for (int y = 0; y < height; ++y) {
            const int first = (z * height + y) * width;
            if constexpr (are_independent) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
                for (int x = 0; x < width; ++x) {
                    work(Range{group, {x, y, z}, first + x});
                }
            } else {
                for (int x = 0; x < width; ++x) {
                    work(Range{group, {x, y, z}, first + x});
                }
            }
        }
    }
}

// In most groups all are active, and those get the loop above.
template <bool are_independent, class Work>
void for_each_active_item(Range range, const Work& work) {
    Group* const group = range.group;
    if (group->active_items == group->item_count()) {
        return for_each_item<are_independent>(range, work);
    }
    const int* const ids = active_ids_of(range);
    for (int at = 0; at < group->active_items; ++at) {
        const Axes<int> id{ids[at] & 1023, ids[at] >> 10 & 1023, ids[at] >> 20};
        work(Range{group, id, (id.z * group->items.y + id.y) * group->items.x + id.x});
    }
}
