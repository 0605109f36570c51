// `x++` and `x--` where C++ doesn't have them: on vectors, bools, halves, swizzles and misaligned
// objects.
#pragma once

template <class T, class Place, class Step> __device__ T post_add(Place&& place, Step amount) {
    const T before = place;
    place = T(before + amount);
    return before;
}
