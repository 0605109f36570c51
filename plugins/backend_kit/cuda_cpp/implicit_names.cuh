// What nvcc's own includes give every program on Linux; see implicit_names.hpp. The lines that
// start with `#define` or `using` each define one name, and a program gets only those that it
// needs. It gets all the other lines with any of them.
// clang-format off
#ifdef __CUDACC_RTC__
// NVRTC has no built-ins for these values. Its 64-bit types are those of libcu++.
#pragma nv_diag_suppress 39, 177, 222
constexpr float kiln_huge = 1.0f / 0.0f, kiln_quiet_nan = -(0.0f / 0.0f);
#pragma nv_diag_default 39, 177, 222
typedef long long kiln_int64;
#else
constexpr float kiln_huge = __builtin_huge_valf(), kiln_quiet_nan = __builtin_nanf("");
typedef __INT64_TYPE__ kiln_int64;
#endif
#ifdef __LP64__
# define KILN_LONG_MAX 9223372036854775807L
#else
# define KILN_LONG_MAX 2147483647L
#endif

using uint = unsigned int;
using ushort = unsigned short;
using ulong = unsigned long;
using u_char = unsigned char;
using u_short = unsigned short;
using u_int = unsigned int;
using u_long = unsigned long;
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = kiln_int64;
using u_int8_t = unsigned char;
using u_int16_t = unsigned short;
using u_int32_t = unsigned int;
using u_int64_t = decltype(sizeof 0);
using ssize_t = decltype((char*)0 - (char*)0);
using off_t = long;
using float_t = float;
using double_t = double;

#define offsetof(type, member) ((size_t)((char*)&((type*)0)->member - (char*)0))
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

#define CHAR_BIT 8
#define CHAR_MIN ('\xff' < 0 ? -128 : 0)
#define CHAR_MAX ('\xff' < 0 ? 127 : 255)
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-KILN_LONG_MAX - 1)
#define LONG_MAX KILN_LONG_MAX
#define ULONG_MAX (KILN_LONG_MAX * 2UL + 1)
#define SSIZE_MAX 9223372036854775807L
#define LLONG_MIN (-9223372036854775807LL - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL

#define INFINITY (+kiln_huge)
#define NAN (+kiln_quiet_nan)
#define HUGE_VALF (+kiln_huge)
#define HUGE_VAL ((double)kiln_huge)
#define MAXFLOAT 3.40282347e+38F
#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476

// nvcc only has these after <float.h>. Kiln's stand-in for that can't define them, since libcu++
// includes it in programs that have their own.
#define FLT_RADIX 2
#define FLT_MANT_DIG 24
#define FLT_DIG 6
#define FLT_DECIMAL_DIG 9
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define FLT_MIN_10_EXP (-37)
#define FLT_MAX_10_EXP 38
#define FLT_EPSILON 1.19209290e-7F
#define FLT_TRUE_MIN 1.40129846e-45F
#define FLT_MIN 1.17549435e-38F
#define FLT_MAX 3.40282347e+38F
#define DBL_MANT_DIG 53
#define DBL_DIG 15
#define DBL_DECIMAL_DIG 17
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024
#define DBL_MIN_10_EXP (-307)
#define DBL_MAX_10_EXP 308
#define DBL_EPSILON 2.2204460492503131e-16
#define DBL_TRUE_MIN 4.9406564584124654e-324
#define DBL_MIN 2.2250738585072014e-308
#define DBL_MAX 1.7976931348623157e+308
// clang-format on
