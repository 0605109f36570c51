#include "check.h"

// clang-format off
TEST(opencl_c_is_not_cpp) {
#if defined(__cplusplus) || __STDC_VERSION__ != 199901L || __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    CHECK(0);
#endif
#if __OPENCL_C_VERSION__ >= CL_VERSION_2_0 && __OPENCL_C_VERSION__ < 200
    CHECK(0);
#endif
    CHECK(sizeof('a') == 4);
}

#define MAD(a, b, c) ((a) * (b) + (c))
TEST(a_conditional_among_arguments) {
    CHECK(7 == MAD(2 + zero, 3,
#ifdef BIAS
                   BIAS
#else
                   1
#endif
    ));
}

#define PAIR(parts...) ((int2)(parts))
TEST(named_variadic_parameters) { SAME(PAIR(1 + zero, 2), (int2)(1, 2)); }

TEST(truth_and_feature_tests) {
#if false || __has_builtin(__builtin_no_such_thing) || __has_attribute(no_such_thing)
    CHECK(0);
#elif true && __has_attribute(overloadable) && __has_attribute(__packed__) && defined(__has_include)
    CHECK(1);
#else
    CHECK(0);
#endif
}
