// A value for each dimension of a range.
#pragma once

template <class T> struct Axes {
    T x, y, z;
};

// The value for dimension `axis`, or `beyond` for a dimension above 2.
template <class T, class Triple> __device__ T along(const Triple& values, unsigned axis, T beyond) {
    return axis == 0 ? T(values.x) : axis == 1 ? T(values.y) : axis == 2 ? T(values.z) : beyond;
}
