// Makes a packed struct from the values of its fields. Given a list in braces, CUDA builds each
// value in its place, and takes that place to be aligned.
#pragma once

template <class T, int at> struct Part {
    static constexpr int offset = at;
    T value;
};

// What no part covers is zero.
template <class T, class... Parts> __device__ __forceinline__ T from_parts(const Parts&... parts) {
    T whole;
    memset((void*)&whole, 0, sizeof whole);
    (memcpy((char*)&whole + Parts::offset, (const void*)&parts.value, sizeof parts.value), ...);
    return whole;
}
