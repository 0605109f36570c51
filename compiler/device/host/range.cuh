// A work-item's place in its launch, as every function that asks for ids is given it. It is passed
// by value, so that after inlining the ids are a loop's counters.
#pragma once

#include "types/scalars.cuh"
#include "work_items/axes.cuh"

// The work-group that this thread runs.
struct Group : kiln_host::Group {
    unsigned sub_group_size;
    // Where the stack of a work-item ends, if the kernel asks what is on it.
    const void* stack_end = nullptr;
    // See pauses.cuh.
    bool are_all_active = true;
    int runs = 0;
};

struct Range {
    Group* group;
    Axes<int> id;
    // The work-item's number within its group, with x changing fastest.
    int index;
    // Stands for the chain of calls that has led here; see compiler/emit/cpp/rejoins.hpp.
    ulong site = 0;

    Range at(int next) const { return {group, id, index, (site + next) * 0x9e3779b97f4a7c15}; }

    const Group& part() const { return *group; }
    Axes<int> item_in_part() const { return id; }
    static Axes<int> group_in_part() { return {}; }
    Axes<int> local_id() const { return id; }
    Axes<int> local_size() const { return {group->items.x, group->items.y, group->items.z}; }
};

// Calls `work` for each work-item that hasn't started. While one waits at a barrier, the plugin
// calls the entry point again on another fiber, which goes on with the next.
template <class Work>
void for_each_unstarted_item(kiln_host::Group& shared, Group& group, const Work& work) {
    while (shared.next_item < group.item_count()) {
        const int index = shared.next_item++;
        const auto [x, y, z] = group.id_of(index);
        work(Range{&group, {x, y, z}, index});
    }
}
