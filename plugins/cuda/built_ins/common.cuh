// Common, relational and geometric functions.

//: max min clamp
template <class T> __device__ T max(T x, T y) { return T(::max(x, y)); }
template <class T> __device__ T min(T x, T y) { return T(::min(x, y)); }
template <class T> __device__ T clamp(T x, T low, T high) { return min(max(x, low), high); }

//: degrees radians
template <class T> __device__ T degrees(T angle) { return angle * T(57.29577951308232); }
template <class T> __device__ T radians(T angle) { return angle * T(0.017453292519943295); }

//: mix
template <class T> __device__ T mix(T x, T y, T share) { return x + (y - x) * share; }

//: step
template <class T> __device__ T step(T edge, T x) { return x < edge ? 0 : 1; }

//: smoothstep
template <class T> __device__ T smoothstep(T low, T high, T x) {
    const T t = clamp((x - low) / (high - low), T(0), T(1));
    return t * t * (3 - 2 * t);
}

//: sign
template <class T> __device__ T sign(T x) {
    return x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0);
}

//: isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater
template <class T> __device__ int isequal(T x, T y) { return x == y; }
template <class T> __device__ int isnotequal(T x, T y) { return x != y; }
template <class T> __device__ int isgreater(T x, T y) { return x > y; }
template <class T> __device__ int isgreaterequal(T x, T y) { return x >= y; }
template <class T> __device__ int isless(T x, T y) { return x < y; }
template <class T> __device__ int islessequal(T x, T y) { return x <= y; }
template <class T> __device__ int islessgreater(T x, T y) { return x < y || x > y; }

//: isordered isunordered isfinite isinf isnan isnormal signbit
template <class T> __device__ int isordered(T x, T y) { return x == x && y == y; }
template <class T> __device__ int isunordered(T x, T y) { return x != x || y != y; }
template <class T> __device__ int isfinite(T x) { return bool(::isfinite(x)); }
template <class T> __device__ int isinf(T x) { return bool(::isinf(x)); }
template <class T> __device__ int isnan(T x) { return x != x; }
template <class T> __device__ int isnormal(T x) {
    return isfinite(x) && ::fabs(x) >= T(sizeof(T) == 4 ? 0x1p-126 : 0x1p-1022);
}
template <class T> __device__ int signbit(T x) { return bool(::signbit(x)); }

//: to_mask
template <class Result, int... I> __device__ Result to_mask(Vec<int, I...> truth) {
    return {typename Result::Lane(-truth.s[I])...};
}

//: any all
template <class T> __device__ int any(T x) { return x < 0; }
template <class T> __device__ int all(T x) { return x < 0; }
template <class T, int... I> __device__ int any(Vec<T, I...> x) { return (x.s[I] | ...) < 0; }
template <class T, int... I> __device__ int all(Vec<T, I...> x) { return (x.s[I] & ...) < 0; }

//: bitselect
template <class T> __device__ T bitselect(T a, T b, T c) {
    using U = Bits<T>;
    return as<T>(U((as<U>(a) & ~as<U>(c)) | (as<U>(b) & as<U>(c))));
}

//: select
template <class T, class C> __device__ constexpr T select(T a, T b, C c) { return c != 0 ? b : a; }
template <class T, class C, int... I>
__device__ constexpr Vec<T, I...> select(Vec<T, I...> a, Vec<T, I...> b, Vec<C, I...> c) {
    return {(Mask<C>(c.s[I]) < 0 ? b.s[I] : a.s[I])...};
}

//: dot
template <class T> __device__ T dot(T a, T b) { return a * b; }
template <class T, int... I> __device__ T dot(Vec<T, I...> a, Vec<T, I...> b) {
    return (... + (a.s[I] * b.s[I]));
}

//: cross
template <class T, int... I> __device__ Vec<T, I...> cross(Vec<T, I...> a, Vec<T, I...> b) {
    return {a.s[1] * b.s[2] - a.s[2] * b.s[1], a.s[2] * b.s[0] - a.s[0] * b.s[2],
            a.s[0] * b.s[1] - a.s[1] * b.s[0], 0};
}

//: scale_for
// A power of two that keeps a vector's squares in range, given their sum.
template <class T> __device__ T scale_for(T sum) {
    if constexpr (sizeof(T) == 4) {
        return sum < 0x1p-102f ? 0x1p86f : sum > 0x1p127f ? 0x1p-66f : 1;
    } else {
        return sum < 0x1p-969 ? 0x1p563 : sum > 0x1p1023 ? 0x1p-514 : 1;
    }
}

//: length distance
template <class T> __device__ T length(T x) { return ::fabs(x); }
template <class T, int... I> __device__ T length(Vec<T, I...> p) {
    const T factor = scale_for(dot(p, p));
    if (factor == 1) {
        return ::sqrt(dot(p, p));
    }
    p *= p.splat(factor);
    return ::sqrt(dot(p, p)) / factor;
}
template <class V> __device__ auto distance(V a, V b) { return length(a - b); }

//: normalize
template <class T> __device__ T normalize(T x) {
    return x == 0 || x != x ? x : ::copysign(T(1), x);
}
template <class T, int... I> __device__ Vec<T, I...> normalize(Vec<T, I...> p) {
    if (const T factor = scale_for(dot(p, p)); factor != 1) {
        p *= p.splat(factor);
        if (dot(p, p) == 0) {
            return p;
        }
        if (::isinf(dot(p, p))) {
            p = {::copysign(T(::isinf(p.s[I]) ? 1 : 0), p.s[I])...};
        }
    }
    return p * p.splat(::rsqrt(dot(p, p)));
}

//: fast_length fast_distance fast_normalize
template <class V> __device__ float fast_length(V p) { return native_sqrt(dot(p, p)); }
template <class V> __device__ float fast_distance(V a, V b) { return fast_length(a - b); }
__device__ inline float fast_normalize(float x) { return normalize(x); }
template <class V> __device__ V fast_normalize(V p) {
    return dot(p, p) == 0 ? p : p * p.splat(::rsqrtf(dot(p, p)));
}
