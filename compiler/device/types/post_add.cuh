// `x++` and `x--`, where C++ doesn't have them: on vectors, bools, some lanes and an Access.
#pragma once

template <class T, class Place, class Step> __device__ T post_add(Place&& place, Step amount) {
    const T before = place;
    place = T(before + amount);
    return before;
}
