// The loops over a group's work-items that a kernel is made of once it has been split at its
// barriers; see passes/work_groups/split.hpp.
#pragma once

#include "target/pauses.cuh"
#include "target/range.cuh"

// If the steps `are_independent`, the compiler may run several in the lanes of one vector with no
// regard to the memory that they use.
template <bool are_independent, class Step> void for_each_x(int first, int end, const Step& step) {
    if constexpr (are_independent) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
        for (int x = first; x < end; ++x) {
            step(x);
        }
    } else {
        for (int x = first; x < end; ++x) {
            step(x);
        }
    }
}

// Calls `work` with the ends of each run of work-items, and a function that gives the Range of
// each. Unless some are paused and `only_active` is set, the runs are the rows.
template <bool only_active, class Work> void for_each_run(Range range, const Work& work) {
    Group* const group = range.group;
    const Axes<int> size = range.local_size();
    const bool is_listed = only_active && !group->are_all_active;
    const int count = is_listed ? group->runs : size.y * size.z;
    for (int number = 0, y = 0, z = 0; number < count; ++number) {
        int first = 0;
        int end = size.x;
        if (is_listed) {
            const Run run = runs_of(range)[number];
            first = run.first, end = run.end, y = run.y, z = run.z;
        }
        const int row = (z * size.y + y) * size.x;
        work(first, end, [=](int x) { return Range{group, {x, y, z}, row + x}; });
        if (++y == size.y) {
            y = 0, ++z;
        }
    }
}

template <bool only_active, bool are_independent, class Work>
void for_each_item(Range range, const Work& work) {
    for_each_run<only_active>(range, [&](int first, int end, const auto& item_at) {
        for_each_x<are_independent>(first, end, [&](int x) { work(item_at(x)); });
    });
}

// Only for those that `admits` holds for, which in each row are neighbours.
template <bool only_active, bool are_independent, class Work, class Guard>
void for_each_item(Range range, const Work& work, const Guard& admits) {
    for_each_run<only_active>(range, [&](int first, int end, const auto& item_at) {
        while (first < end && !admits(item_at(first))) {
            ++first;
        }
        if (first < end && !admits(item_at(end - 1))) {
            --end;
            for (int last = first; end - last > 1;) {
                const int middle = (last + end) / 2;
                (admits(item_at(middle)) ? last : end) = middle;
            }
        }
        for_each_x<are_independent>(first, end, [&](int x) { work(item_at(x)); });
    });
}

// It takes a few vectors of work-items at a time: enough to hide how long each step takes, and few
// enough that not many wait for the slowest.
template <bool only_active, bool are_independent, class Work>
void repeat_until_paused(Range range, const Work& work) {
    constexpr int strip = 32;
    for_each_run<only_active>(range, [&](int first, int end, const auto& item_at) {
        const auto repeat = [&](int count) {
            for (int active = 1; active != 0;) {
                active = 0;
                for_each_x<are_independent>(0, count, [&](int lane) {
                    work(item_at(first + lane));
                    active |= -(pauses_of(range)[item_at(first + lane).index] == 0);
                });
            }
            first += count;
        };
        // The compiler makes much better code of a count that it knows.
        while (end - first >= strip) {
            repeat(strip);
        }
        repeat(end - first);
    });
}
