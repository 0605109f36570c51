// Rearranging lanes by indices that are only known at run time.
#pragma once

#include "vectors/vector.cuh"

template <class T, int... I, class M, int... J>
__device__ Vec<T, J...> shuffle(Vec<T, I...> x, Vec<M, J...> mask) {
    return {x.s[mask.s[J] % sizeof...(I)]...};
}

template <class T, int... I, class M, int... J>
__device__ Vec<T, J...> shuffle2(Vec<T, I...> x, Vec<T, I...> y, Vec<M, J...> mask) {
    const T both[] = {x.s[I]..., y.s[I]...};
    return {both[mask.s[J] % (2 * sizeof...(I))]...};
}
