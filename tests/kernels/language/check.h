// A test kernel counts its checks in report[0], and lists the lines of those that fail from
// report[2] on, counting them in report[1]. `zero` is 0, which no compiler can know.
#define TEST(name) kernel void name(global int* report, int zero)
#define CHECK(...) (atomic_inc(report), (__VA_ARGS__) ? 0 : (report[2 + atomic_inc(report + 1) % 62] = __LINE__))
#define SAME_SCALAR(actual, ...) CHECK(sizeof(actual) == sizeof(__VA_ARGS__) && (actual) == (__VA_ARGS__))
#define SAME(actual, ...) CHECK(sizeof(actual) == sizeof(__VA_ARGS__) && all((actual) == (__VA_ARGS__)))

// For what a driver gets wrong, or what the specification leaves open and Kiln settles.
#if defined(KILN_HOST) || defined(KILN_CUDA_ARCH)
#define IS_TRANSLATED
#define IF_TRANSLATED(...) __VA_ARGS__
#else
#define IF_TRANSLATED(...)
#endif
