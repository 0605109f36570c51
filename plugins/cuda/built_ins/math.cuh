// Math functions, for scalars. CUDA's own are within OpenCL's bounds on error, so a built-in that
// has no section here is CUDA's function of that name.

//: KILN_FROM_CUDA
#define KILN_FROM_CUDA(name)                                                                       \
    template <class... Rest> __device__ auto name(float x, Rest... rest) {                         \
        return ::name##f(x, rest...);                                                              \
    }                                                                                              \
    template <class... Rest> __device__ auto name(double x, Rest... rest) {                        \
        return ::name(x, rest...);                                                                 \
    }

//: not_a_number
template <class T> __device__ T not_a_number() { return T(as<float>(0x7fffffff)); }

//: acospi asinpi atanpi atan2pi
constexpr double one_over_pi = 0.3183098861837907;
template <class T> __device__ T acospi(T x) { return ::acos(x) * T(one_over_pi); }
template <class T> __device__ T asinpi(T x) { return ::asin(x) * T(one_over_pi); }
template <class T> __device__ T atanpi(T x) { return ::atan(x) * T(one_over_pi); }
template <class T> __device__ T atan2pi(T y, T x) { return ::atan2(y, x) * T(one_over_pi); }

//: tanpi
template <class T> __device__ T tanpi(T x) {
    // At a pole the cosine must be +0, for the sine to give the sign.
    return ::sinpi(x) / (::cospi(x) + T(0));
}

//: mad
template <class T> __device__ T mad(T a, T b, T c) { return ::fma(a, b, c); }

//: maxmag minmag
template <class T> __device__ T maxmag(T x, T y) {
    return ::fabs(x) > ::fabs(y) ? x : ::fabs(y) > ::fabs(x) ? y : ::fmax(x, y);
}
template <class T> __device__ T minmag(T x, T y) {
    return ::fabs(x) < ::fabs(y) ? x : ::fabs(y) < ::fabs(x) ? y : ::fmin(x, y);
}

//: fract
template <class T> __device__ T fract(T x, T* whole) {
    const T below_one = sizeof(T) == 4 ? 0x1.fffffep-1 : 0x1.fffffffffffffp-1;
    *whole = ::floor(x);
    if (x != x || x == 0) {
        return x;
    }
    return ::isinf(x) ? ::copysign(T(0), x) : ::fmin(x - ::floor(x), below_one);
}

//: frexp
template <class T> __device__ T frexp(T x, int* exponent) {
    int own;
    const T fraction = ::frexp(x, &own);
    *exponent = ::isfinite(x) ? own : 0;
    return fraction;
}

//: sincos
template <class T> __device__ T sincos(T x, T* cosine) {
    T sine;
    ::sincos(x, &sine, cosine);
    return sine;
}

//: ilogb
template <class T> __device__ int ilogb(T x) { return x != x ? highest<int> : ::ilogb(x); }

//: lgamma_r
template <class T> __device__ T lgamma_r(T x, int* sign_of_gamma) {
    const T whole = ::floor(x);
    if (x != x || (x <= 0 && x == whole)) {
        *sign_of_gamma = 0;
    } else {
        *sign_of_gamma = x < 0 && whole / 2 != ::floor(whole / 2) ? -1 : 1;
    }
    return ::lgamma(x);
}

//: nan
__device__ inline float nan(uint code) { return as<float>(code | 0x7fc00000U); }
__device__ inline double nan(ulong code) { return as<double>(code | 0x7ff8000000000000UL); }

//: pow
__device__ inline double pow(double x, double y) { return ::pow(x, y); }
// With fast math, CUDA's powf is exp2(y * log2(x)), which is NaN for a negative x, and for 0 to the
// power of 0. So it is given only the magnitude.
__device__ inline float pow(float x, float y) {
    const float magnitude = y == 0 || ::fabsf(x) == 1 ? 1 : ::powf(::fabsf(x), y);
    if (y != ::truncf(y)) {
        return x < 0 && ::isfinite(x) ? not_a_number<float>() : magnitude;
    }
    const bool is_odd = y / 2 != ::truncf(y / 2);
    return is_odd ? ::copysignf(magnitude, x) : magnitude;
}

//: pown
__device__ inline double pown(double x, int n) { return ::pow(x, double(n)); }
__device__ inline float pown(float x, int n) {
    // A float holds these exponents exactly.
    return n >= -(1 << 24) && n <= (1 << 24) ? pow(x, float(n)) : float(pown(double(x), n));
}

//: powr
template <class T> __device__ T powr(T x, T y) {
    const bool undefined =
        x < 0 || x != x || y != y || ((x == 0 || ::isinf(x)) && y == 0) || (x == 1 && ::isinf(y));
    return undefined ? not_a_number<T>() : ::pow(::fabs(x), y);
}

//: rootn
template <class T> __device__ T rootn(T x, int n) {
    const bool is_odd = (n & 1) != 0;
    if (n == 0 || (x < 0 && !is_odd)) {
        return not_a_number<T>();
    }
    const double size = ::fabs(double(x));
    const double exponent = 1.0 / n;
    double root = ::pow(size, exponent);
    if (sizeof(T) == 8 && root != 0 && ::isfinite(root)) {
        // Makes up for what rounding the exponent lost.
        root += root * (::fma(-exponent, double(n), 1.0) / n * ::log(size));
    }
    return is_odd ? ::copysign(T(root), x) : T(root);
}

//: remquo
// CUDA's gives three bits of the quotient, and OpenCL promises seven.
template <class T> __device__ T remquo(T x, T y, int* quotient) {
    const T rest = ::remainder(x, y);
    const T divisor = ::fabs(y);
    const T reduced = ::fmod(::fabs(x), 128 * divisor);
    const T steps = reduced / divisor - (::signbit(x) ? -rest : rest) / divisor;
    const int bits = rest != rest ? 0 : int(::rint(steps)) & 127;
    *quotient = bool(::signbit(x)) != bool(::signbit(y)) ? -bits : bits;
    return rest;
}

//: native_cos native_sin native_tan
__device__ inline float native_cos(float x) { return __cosf(x); }
__device__ inline float native_sin(float x) { return __sinf(x); }
__device__ inline float native_tan(float x) { return __tanf(x); }

//: native_exp native_exp2 native_exp10 native_powr
__device__ inline float native_exp(float x) { return __expf(x); }
__device__ inline float native_exp2(float x) { return ::exp2f(x); }
__device__ inline float native_exp10(float x) { return __exp10f(x); }
__device__ inline float native_powr(float x, float y) { return __powf(x, y); }

//: native_log native_log2 native_log10
__device__ inline float native_log(float x) { return __logf(x); }
__device__ inline float native_log2(float x) { return __log2f(x); }
__device__ inline float native_log10(float x) { return __log10f(x); }

//: native_divide native_recip native_rsqrt native_sqrt
__device__ inline float native_divide(float x, float y) { return __fdividef(x, y); }
__device__ inline float native_recip(float x) { return __fdividef(1, x); }
__device__ inline float native_rsqrt(float x) { return ::rsqrtf(x); }
__device__ inline float native_sqrt(float x) {
    float root;
    asm("sqrt.approx.f32 %0, %1;" : "=f"(root) : "f"(x));
    return root;
}

//: half_cos half_sin half_tan half_powr
// These must hold over a range where the hardware's approximations don't.
__device__ inline float half_cos(float x) { return ::cosf(x); }
__device__ inline float half_sin(float x) { return ::sinf(x); }
__device__ inline float half_tan(float x) { return ::tanf(x); }
__device__ inline float half_powr(float x, float y) { return powr(x, y); }

//: half_exp half_exp2 half_exp10 half_log half_log2 half_log10
__device__ inline float half_exp(float x) { return __expf(x); }
__device__ inline float half_exp2(float x) { return ::exp2f(x); }
__device__ inline float half_exp10(float x) { return __exp10f(x); }
__device__ inline float half_log(float x) { return ::logf(x); }
__device__ inline float half_log2(float x) { return ::log2f(x); }
__device__ inline float half_log10(float x) { return ::log10f(x); }

//: half_divide half_recip half_rsqrt half_sqrt
__device__ inline float half_divide(float x, float y) { return __fdividef(x, y); }
__device__ inline float half_recip(float x) { return __fdividef(1, x); }
__device__ inline float half_rsqrt(float x) { return ::rsqrtf(x); }
__device__ inline float half_sqrt(float x) { return native_sqrt(x); }
