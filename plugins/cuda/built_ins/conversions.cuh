// Conversions, loads and stores.

//: Rounding rte rtz rtp rtn
enum Rounding { usual, rte, rtz, rtp, rtn };

//: to_whole
// Rounds so that cutting off the fraction gives the right integer.
template <Rounding mode, class T> __device__ T to_whole(T x) {
    return mode == rte ? ::rint(x) : mode == rtp ? ::ceil(x) : mode == rtn ? ::floor(x) : x;
}

//: convert
#define KILN_DIRECTED(name) (mode == rtz ? name##_rz(x) : mode == rtp ? name##_ru(x) : name##_rd(x))
template <class To, Rounding mode = usual, class From> __device__ To convert(From x) {
    if constexpr (is_real<From> && !is_real<To>) {
        return To(to_whole<mode>(x));
    } else if constexpr (!is_real<To> || mode == usual || mode == rte ||
                         sizeof(From) + !is_real<From> <= sizeof(To)) {
        return To(x);
    } else if constexpr (is_real<From>) {
        return KILN_DIRECTED(__double2float);
    } else if constexpr (sizeof(To) == 4) {
        return is_signed<From> ? KILN_DIRECTED(__ll2float) : KILN_DIRECTED(__ull2float);
    } else {
        return is_signed<From> ? KILN_DIRECTED(__ll2double) : KILN_DIRECTED(__ull2double);
    }
}
template <class To, Rounding mode = usual, class T, int... I>
__device__ To convert(Vec<T, I...> x) {
    return {convert<typename To::Lane, mode>(x.s[I])...};
}

//: convert_sat
template <class To, Rounding mode = usual, class From> __device__ To convert_sat(From x) {
    if constexpr (!is_real<From>) {
        if (x < 0) {
            return long(x) < long(lowest<To>) ? lowest<To> : To(x);
        }
        return ulong(x) > ulong(highest<To>) ? highest<To> : To(x);
    } else if constexpr (sizeof(To) < 4 && !is_signed<To>) {
        return To(::fmin(::fmax(to_whole<mode>(x), From(0)), From(highest<To>)));
    } else {
        x = to_whole<mode>(x);
        return x != x                   ? 0
               : x <= From(lowest<To>)  ? lowest<To>
               : x >= From(highest<To>) ? highest<To>
                                        : To(x);
    }
}
template <class To, Rounding mode = usual, class T, int... I>
__device__ To convert_sat(Vec<T, I...> x) {
    return {convert_sat<typename To::Lane, mode>(x.s[I])...};
}

//: vload
template <class V, class T> __device__ V vload(ulong offset, const T* from) {
    return V::make([&](int at) { return from[offset * V::width + at]; });
}

//: vstore
template <class T, int... I> __device__ void vstore(Vec<T, I...> value, ulong offset, T* to) {
    ((to[offset * sizeof...(I) + I] = value.s[I]), ...);
}

//: vload_half vloada_half
__device__ inline float from_half(half stored) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(stored.bits));
    return value;
}
template <class V> __device__ V vload_half(ulong offset, const half* from) {
    if constexpr (sizeof(V) == sizeof(float)) {
        return from_half(from[offset]);
    } else {
        return V::make([&](int at) { return from_half(from[offset * V::width + at]); });
    }
}
template <class V> __device__ V vloada_half(ulong offset, const half* from) {
    return vload_half<V>(0, from + offset * (sizeof(V) / sizeof(float)));
}

//: vstore_half vstorea_half
#define KILN_TO_HALF(T, type, constraint)                                                          \
    template <Rounding mode> __device__ half to_half(T x) {                                        \
        half result;                                                                               \
        if constexpr (mode == rtz) {                                                               \
            asm("cvt.rz.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else if constexpr (mode == rtp) {                                                        \
            asm("cvt.rp.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else if constexpr (mode == rtn) {                                                        \
            asm("cvt.rm.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else {                                                                                   \
            asm("cvt.rn.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        }                                                                                          \
        return result;                                                                             \
    }
KILN_TO_HALF(float, "f32", "f")
KILN_TO_HALF(double, "f64", "d")
template <Rounding mode = usual, class T>
__device__ void vstore_half(T value, ulong offset, half* to) {
    to[offset] = to_half<mode>(value);
}
template <Rounding mode = usual, class T, int... I>
__device__ void vstore_half(Vec<T, I...> value, ulong offset, half* to) {
    ((to[offset * sizeof...(I) + I] = to_half<mode>(value.s[I])), ...);
}
template <Rounding mode = usual, class V>
__device__ void vstorea_half(V value, ulong offset, half* to) {
    if constexpr (__is_class(V)) {
        offset *= sizeof(V) / sizeof(typename V::Lane);
    }
    vstore_half<mode>(value, 0, to + offset);
}
