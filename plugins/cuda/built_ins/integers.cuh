// Integer and atomic functions, for scalars.

//: abs
template <class T> __device__ Bits<T> abs(T x) { return x < 0 ? 0 - Bits<T>(x) : x; }

//: abs_diff
template <class T> __device__ Bits<T> abs_diff(T x, T y) {
    return x > y ? Bits<T>(x) - Bits<T>(y) : Bits<T>(y) - Bits<T>(x);
}

//: add_sat
template <class T> __device__ T add_sat(T x, T y) {
    if (y >= 0) {
        return x > highest<T> - y ? highest<T> : x + y;
    }
    return x < lowest<T> - y ? lowest<T> : x + y;
}

//: sub_sat
template <class T> __device__ T sub_sat(T x, T y) {
    if (y >= 0) {
        return x < lowest<T> + y ? lowest<T> : x - y;
    }
    return x > highest<T> + y ? highest<T> : x - y;
}

//: hadd rhadd
template <class T> __device__ T hadd(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }
template <class T> __device__ T rhadd(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }

//: clz
template <class T> __device__ T clz(T x) {
    return sizeof(T) == 8 ? __clzll(x) : __clz(Bits<T>(x)) - (32 - sizeof(T) * 8);
}

//: popcount
template <class T> __device__ T popcount(T x) {
    return sizeof(T) == 8 ? __popcll(x) : __popc(Bits<T>(x));
}

//: mul_hi mad_hi
template <class T> __device__ T mul_hi(T x, T y) { return (int(x) * uint(y)) >> (sizeof(T) * 8); }
__device__ inline int mul_hi(int x, int y) { return __mulhi(x, y); }
__device__ inline uint mul_hi(uint x, uint y) { return __umulhi(x, y); }
__device__ inline long mul_hi(long x, long y) { return __mul64hi(x, y); }
__device__ inline ulong mul_hi(ulong x, ulong y) { return __umul64hi(x, y); }
template <class T> __device__ T mad_hi(T x, T y, T z) { return Bits<T>(mul_hi(x, y)) + Bits<T>(z); }

//: mad_sat
// Computes the whole result as a high and a low word.
template <class T> __device__ T mad_sat(T x, T y, T z) {
    using U = Bits<T>;
    const U product = U(ulong(x) * ulong(y));
    const U low = product + U(z);
    const T high = U(mul_hi(x, y)) + U(low < product) - U(z < 0);
    if (high == T(T(low) < 0 ? -1 : 0)) {
        return low;
    }
    return high < 0 ? lowest<T> : highest<T>;
}

//: rotate
template <class T> __device__ T rotate(T x, T count) {
    constexpr uint last = sizeof(T) * 8 - 1;
    return (Bits<T>(x) << (count & last)) | (Bits<T>(x) >> (-uint(count) & last));
}

//: upsample
template <class T> __device__ auto upsample(T high, Bits<T> low) {
    using Wide = Integers<sizeof(T) * 2>;
    const typename Wide::Unsigned bits = (ulong(high) << (sizeof(T) * 8)) | low;
    if constexpr (is_signed<T>) {
        return typename Wide::Signed(bits);
    } else {
        return bits;
    }
}

//: mul24 mad24
// Beyond 24 bits the result is free, and a full product is the quicker one on a GPU.
template <class T> __device__ T mul24(T x, T y) { return uint(x) * uint(y); }
template <class T> __device__ T mad24(T x, T y, T z) { return uint(mul24(x, y)) + uint(z); }

//: word
// CUDA has its 64-bit atomics for `long long`.
__device__ inline int* word(int* place) { return place; }
__device__ inline uint* word(uint* place) { return place; }
__device__ inline float* word(float* place) { return place; }
__device__ inline unsigned long long* word(long* place) { return (unsigned long long*)place; }
__device__ inline unsigned long long* word(ulong* place) { return (unsigned long long*)place; }

//: atomic_add atomic_sub atomic_inc atomic_dec
template <class T> __device__ T atomic_add(T* place, T value) {
    return atomicAdd(word(place), value);
}
template <class T> __device__ T atomic_sub(T* place, T value) {
    return atomic_add(place, T(0 - Bits<T>(value)));
}
template <class T> __device__ T atomic_inc(T* place) { return atomic_add(place, T(1)); }
template <class T> __device__ T atomic_dec(T* place) { return atomic_add(place, T(-1)); }

//: atomic_xchg atomic_cmpxchg
template <class T> __device__ T atomic_xchg(T* place, T value) {
    return atomicExch(word(place), value);
}
template <class T> __device__ T atomic_cmpxchg(T* place, T expected, T value) {
    return atomicCAS(word(place), expected, value);
}

//: atomic_min atomic_max
template <class T> __device__ T atomic_min(T* place, T value) {
    return atomicMin(word(place), value);
}
template <class T> __device__ T atomic_max(T* place, T value) {
    return atomicMax(word(place), value);
}
__device__ inline long atomic_min(long* place, long value) {
    return atomicMin((long long*)place, value);
}
__device__ inline long atomic_max(long* place, long value) {
    return atomicMax((long long*)place, value);
}

//: atomic_and atomic_or atomic_xor
template <class T> __device__ T atomic_and(T* place, T value) {
    return atomicAnd(word(place), value);
}
template <class T> __device__ T atomic_or(T* place, T value) {
    return atomicOr(word(place), value);
}
template <class T> __device__ T atomic_xor(T* place, T value) {
    return atomicXor(word(place), value);
}
