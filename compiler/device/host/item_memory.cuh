// Room for what each work-item keeps from one loop over the work-items to the next. Each variable
// has an array, which starts at its `offset` times the group's capacity.
#pragma once

#include "target/range.cuh"

inline void* item_place(Range range, long long offset, long long stride) {
    return range.group->item_memory + offset * range.group->item_capacity() + range.index * stride;
}

// Each lane of a vector has an array of its own, so that the same lanes of neighbours lie together.
template <class V> V load_lanes(Range range, long long offset) {
    using Lane = typename V::Lane;
    return V::make([&](int at) {
        return *(Lane*)item_place(range, offset + at * sizeof(Lane), sizeof(Lane));
    });
}
template <template <class, int...> class Vector, class Lane, int... I>
void store_lanes(Range range, long long offset, Vector<Lane, I...> value) {
    ((*(Lane*)item_place(range, offset + I * sizeof(Lane), sizeof(Lane)) = value.s[I]), ...);
}

// Gives an array or a struct its first value.
template <class T, class Value> void copy_object(T& to, const Value& from) {
    memcpy((void*)&to, (const void*)&from, sizeof to);
}
