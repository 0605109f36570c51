// The functions of angles that CUDA lacks, or has in another form.
#pragma once

constexpr double one_over_pi = 0.3183098861837907;
template <class T> __device__ T acospi(T x) { return ::acos(x) * T(one_over_pi); }
template <class T> __device__ T asinpi(T x) { return ::asin(x) * T(one_over_pi); }
template <class T> __device__ T atanpi(T x) { return ::atan(x) * T(one_over_pi); }
template <class T> __device__ T atan2pi(T y, T x) { return ::atan2(y, x) * T(one_over_pi); }

template <class T> __device__ T tanpi(T x) {
    // At a pole the cosine must be +0, for the sine to give the sign.
    return ::sinpi(x) / (::cospi(x) + T(0));
}

template <class T> __device__ T sincos(T x, T* cosine) {
    T sine;
    ::sincos(x, &sine, cosine);
    return sine;
}

template <class T> __device__ T degrees(T angle) { return angle * T(57.29577951308232); }
template <class T> __device__ T radians(T angle) { return angle * T(0.017453292519943295); }
