// The lanes of a warp that work together, and how they pass values.
#pragma once

#include "groups/sub_group_ids.cuh"
#include "target/warp.cuh"
#include "types/traits.cuh"

template <class T, class Change> __device__ __forceinline__ T word_by_word(T value, Change change) {
    uint words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof value);
    for (uint& word : words) {
        word = change(word);
    }
    memcpy(&value, words, sizeof value);
    return value;
}

// Some of the lanes of one block of `size` lanes, such as a sub-group.
struct Team {
    uint size;
    // This work-item's lane in the warp.
    uint own;
    uint members;
    // The lanes that an exchange waits for. It is quickest where they are a constant.
    uint awaited;

    __device__ uint first() const { return own & -size; }
    __device__ uint block() const { return ~0U >> (32 - size) << first(); }
    __device__ uint voting(bool vote) const { return lanes_voting(awaited, vote) & members; }
    __device__ Team only(uint lanes) const { return {size, own, lanes & block(), lanes & block()}; }

    // `lane` counts from the start of the warp.
    template <class T> __device__ __forceinline__ T value_in(T value, uint lane) const {
        return word_by_word(value, [&](uint word) { return word_of_lane(awaited, word, lane); });
    }
    // That of the lane whose number differs from its own in the bits of `distance`.
    template <class T> __device__ __forceinline__ T value_across(T value, uint distance) const {
        return word_by_word(value,
                            [&](uint word) { return word_across(awaited, word, own, distance); });
    }
    // `id` counts from the start of the block, and wraps around at its end.
    template <class T> __device__ __forceinline__ T value_of(T value, uint id) const {
        return value_in(value, size == 32 ? id : first() + id % size);
    }
};

__device__ inline Team whole_team(Range range, uint size) {
    return Team{size, item_in_group(range) % 32}.only(~0U);
}
__device__ inline Team whole_sub_group(Range range) {
    return whole_team(range, get_max_sub_group_size(range));
}
// Those of the sub-group that have reached this call.
__device__ inline Team active_team(Range range) {
    return whole_sub_group(range).only(lanes_here(range));
}

// See compiler/emit/cpp/rejoins.hpp.
struct Rejoin {
    uint members;

    __device__ explicit Rejoin(Range range) : members(active_team(range).members) {}
    __device__ ~Rejoin() { wait_for_lanes(members); }
};
