// The 16-bit floating-point types and their functions, for cuda_fp16.h and cuda_bf16.h. Each
// includes this with its own names: KILN_ONE is the type and KILN_TWO its pair, KILN_NAME(a, b)
// puts the type's word between two others, and KILN_FRACTION counts the bits of its fraction.
//
// An operation is computed in doubles, which hold its result closely enough that rounding once more
// gives the same as rounding once.

struct alignas(2) KILN_ONE {
    unsigned short __x;

    KILN_ONE() = default;
    template <class T, kiln_host::If<kiln_host::are_numbers<T>> = 0>
    KILN_ONE(T value) : KILN_ONE(double(value), kiln_host::Towards::nearest) {}
    KILN_ONE(double value, kiln_host::Towards direction)
        : __x(kiln_host::to_half_bits<KILN_FRACTION>(value, direction)) {}

    operator float() const {
        return KILN_FRACTION == 10 ? kiln_host::half_to_float(__x)
                                   : __uint_as_float(unsigned(__x) << 16);
    }
};

struct alignas(4) KILN_TWO {
    KILN_ONE x, y;

    KILN_TWO() = default;
    KILN_TWO(KILN_ONE x, KILN_ONE y) : x(x), y(y) {}
};

// Conversions.

inline float KILN_NAME(__, 2float)(KILN_ONE a) { return a; }
inline KILN_ONE KILN_NAME(__float2, )(float a) { return a; }
inline KILN_ONE KILN_NAME(__double2, )(double a) { return a; }

#define KILN_CONVERT(suffix, direction, whole, word, T)                                            \
    inline KILN_ONE KILN_NAME(__##word##2, suffix)(T a) {                                          \
        return {double(a), kiln_host::Towards::direction};                                         \
    }
#define KILN_CONVERT_BOTH_WAYS(suffix, direction, whole, word, T)                                  \
    KILN_CONVERT(suffix, direction, whole, word, T)                                                \
    inline T KILN_NAME(__, 2##word##suffix)(KILN_ONE a) {                                          \
        return kiln_host::saturated<T>(::whole(float(a)));                                         \
    }
#define KILN_CONVERSIONS(define, word, T)                                                          \
    define(_rn, nearest, rint, word, T) define(_rz, zero, trunc, word, T)                          \
        define(_ru, up, ceil, word, T) define(_rd, down, floor, word, T)
KILN_CONVERSIONS(KILN_CONVERT, float, float)
KILN_CONVERSIONS(KILN_CONVERT_BOTH_WAYS, short, short)
KILN_CONVERSIONS(KILN_CONVERT_BOTH_WAYS, ushort, unsigned short)
KILN_CONVERSIONS(KILN_CONVERT_BOTH_WAYS, int, int)
KILN_CONVERSIONS(KILN_CONVERT_BOTH_WAYS, uint, unsigned)
KILN_CONVERSIONS(KILN_CONVERT_BOTH_WAYS, ll, long long)
KILN_CONVERSIONS(KILN_CONVERT_BOTH_WAYS, ull, unsigned long long)

KILN_SAME_BITS(KILN_NAME(__, _as_short), short, KILN_ONE)
KILN_SAME_BITS(KILN_NAME(__, _as_ushort), unsigned short, KILN_ONE)
KILN_SAME_BITS(KILN_NAME(__short_as_, ), KILN_ONE, short)
KILN_SAME_BITS(KILN_NAME(__ushort_as_, ), KILN_ONE, unsigned short)

// Pairs, from their parts and back.

inline KILN_TWO KILN_NAME(make_, 2)(KILN_ONE x, KILN_ONE y) { return {x, y}; }
inline KILN_TWO KILN_NAME(__halves2, 2)(KILN_ONE x, KILN_ONE y) { return {x, y}; }
inline KILN_TWO KILN_NAME(__floats2, 2_rn)(float x, float y) { return {x, y}; }
inline KILN_TWO KILN_NAME(__float2, 2_rn)(float both) { return {both, both}; }
inline KILN_TWO KILN_NAME(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
inline float2 KILN_NAME(__, 22float2)(KILN_TWO a) { return {a.x, a.y}; }
inline float __low2float(KILN_TWO a) { return a.x; }
inline float __high2float(KILN_TWO a) { return a.y; }
inline KILN_ONE KILN_NAME(__low2, )(KILN_TWO a) { return a.x; }
inline KILN_ONE KILN_NAME(__high2, )(KILN_TWO a) { return a.y; }
inline KILN_TWO KILN_NAME(__low2, 2)(KILN_TWO a) { return {a.x, a.x}; }
inline KILN_TWO KILN_NAME(__high2, 2)(KILN_TWO a) { return {a.y, a.y}; }
inline KILN_TWO KILN_NAME(__lows2, 2)(KILN_TWO a, KILN_TWO b) { return {a.x, b.x}; }
inline KILN_TWO KILN_NAME(__highs2, 2)(KILN_TWO a, KILN_TWO b) { return {a.y, b.y}; }
inline KILN_TWO __lowhigh2highlow(KILN_TWO a) { return {a.y, a.x}; }

// Arithmetic. `one` is the function's name for one number and `two` for pairs, and `result` is of
// the doubles a, b and c.

#define KILN_UNARY(one, two, result)                                                               \
    inline KILN_ONE one(KILN_ONE x) {                                                              \
        const double a = x;                                                                        \
        return result;                                                                             \
    }                                                                                              \
    inline KILN_TWO two(KILN_TWO x) { return {one(x.x), one(x.y)}; }
#define KILN_BINARY(one, two, result)                                                              \
    inline KILN_ONE one(KILN_ONE x, KILN_ONE y) {                                                  \
        const double a = x, b = y;                                                                 \
        return result;                                                                             \
    }                                                                                              \
    inline KILN_TWO two(KILN_TWO x, KILN_TWO y) { return {one(x.x, y.x), one(x.y, y.y)}; }
#define KILN_TERNARY(one, two, result)                                                             \
    inline KILN_ONE one(KILN_ONE x, KILN_ONE y, KILN_ONE z) {                                      \
        const double a = x, b = y, c = z;                                                          \
        return result;                                                                             \
    }                                                                                              \
    inline KILN_TWO two(KILN_TWO x, KILN_TWO y, KILN_TWO z) {                                      \
        return {one(x.x, y.x, z.x), one(x.y, y.y, z.y)};                                           \
    }
#define KILN_OPERATOR(op)                                                                          \
    KILN_BINARY(operator op, operator op, a op b)                                                  \
    inline KILN_ONE& operator op##=(KILN_ONE & x, KILN_ONE y) { return x = x op y; }               \
    inline KILN_TWO& operator op##=(KILN_TWO & x, KILN_TWO y) { return x = x op y; }
#define KILN_OPERATION(name, op)                                                                   \
    KILN_OPERATOR(op)                                                                              \
    KILN_BINARY(name, name##2, a op b)                                                             \
    KILN_BINARY(name##_rn, name##2_rn, a op b)                                                     \
    KILN_BINARY(name##_sat, name##2_sat, ::fmin(::fmax(a op b, 0.0), 1.0))
#define KILN_FUNCTION(name) KILN_UNARY(h##name, h2##name, ::name(a))

// clang-format off
KILN_OPERATION(__hadd, +) KILN_OPERATION(__hsub, -) KILN_OPERATION(__hmul, *)
KILN_OPERATOR(/) KILN_BINARY(__hdiv, __h2div, a / b)
KILN_UNARY(operator+, operator+, a) KILN_UNARY(operator-, operator-, -a)
KILN_UNARY(__hneg, __hneg2, -a) KILN_UNARY(__habs, __habs2, ::fabs(a)) KILN_UNARY(hrcp, h2rcp, 1 / a)
KILN_BINARY(__hmax, __hmax2, ::fmax(a, b)) KILN_BINARY(__hmin, __hmin2, ::fmin(a, b))
KILN_BINARY(__hmax_nan, __hmax2_nan, a != a || a > b ? a : b)
KILN_BINARY(__hmin_nan, __hmin2_nan, a != a || a < b ? a : b)
KILN_TERNARY(__hfma, __hfma2, a * b + c)
KILN_TERNARY(__hfma_sat, __hfma2_sat, ::fmin(::fmax(a * b + c, 0.0), 1.0))
KILN_TERNARY(__hfma_relu, __hfma2_relu, a * b + c < 0 ? 0 : a * b + c)
KILN_FUNCTION(ceil) KILN_FUNCTION(cos) KILN_FUNCTION(exp) KILN_FUNCTION(exp2) KILN_FUNCTION(exp10)
KILN_FUNCTION(floor) KILN_FUNCTION(log) KILN_FUNCTION(log2) KILN_FUNCTION(log10) KILN_FUNCTION(rint)
KILN_FUNCTION(rsqrt) KILN_FUNCTION(sin) KILN_FUNCTION(sqrt) KILN_FUNCTION(tanh) KILN_FUNCTION(trunc)
    // clang-format on

    inline KILN_ONE&
    operator++(KILN_ONE& x) {
    return x += 1;
}
inline KILN_ONE& operator--(KILN_ONE& x) { return x -= 1; }
inline KILN_ONE operator++(KILN_ONE& x, int) {
    const KILN_ONE before = x;
    return ++x, before;
}
inline KILN_ONE operator--(KILN_ONE& x, int) {
    const KILN_ONE before = x;
    return --x, before;
}

// Comparisons. Those with a `u` also hold for a NaN, and those with a `b` ask it of both halves.

#define KILN_TEST(name, holds)                                                                     \
    inline bool __h##name(KILN_ONE x, KILN_ONE y) {                                                \
        const float a = x, b = y;                                                                  \
        return holds;                                                                              \
    }                                                                                              \
    inline KILN_TWO __h##name##2(KILN_TWO x, KILN_TWO y) {                                         \
        return {__h##name(x.x, y.x), __h##name(x.y, y.y)};                                         \
    }                                                                                              \
    inline bool __hb##name##2(KILN_TWO x, KILN_TWO y) {                                            \
        return __h##name(x.x, y.x) && __h##name(x.y, y.y);                                         \
    }
#define KILN_COMPARISON(name, op, as_operator)                                                     \
    KILN_TEST(name, a op b&& a == a && b == b)                                                     \
    KILN_TEST(name##u, a op b || a != a || b != b)                                                 \
    inline bool operator op(KILN_ONE x, KILN_ONE y) { return __h##as_operator(x, y); }             \
    inline bool operator op(KILN_TWO x, KILN_TWO y) { return __hb##as_operator##2(x, y); }
// clang-format off
KILN_COMPARISON(eq, ==, eq) KILN_COMPARISON(ne, !=, neu) KILN_COMPARISON(lt, <, lt)
KILN_COMPARISON(le, <=, le) KILN_COMPARISON(gt, >, gt) KILN_COMPARISON(ge, >=, ge)
    // clang-format on

    inline bool __hisnan(KILN_ONE x) {
    return x != x;
}
inline KILN_TWO __hisnan2(KILN_TWO x) { return {__hisnan(x.x), __hisnan(x.y)}; }
inline int __hisinf(KILN_ONE x) { return ::isinf(float(x)) ? (float(x) < 0 ? -1 : 1) : 0; }

#undef KILN_ONE
#undef KILN_TWO
#undef KILN_NAME
#undef KILN_FRACTION
