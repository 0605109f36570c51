// What a test of the C API is written with. A failed check ends its test. So does a test fail that
// checks nothing, or leaves a handle that it has neither released nor given to `keep`.
#ifndef HARNESS_H
#define HARNESS_H

#include <kiln/kiln.h>

/// What a test runs on.
typedef struct subject {
    kiln_runtime runtime;
    kiln_device device;
    const kiln_device_info* info;
    kiln_queue queue;
    kiln_program program; ///< Built from kernels.cl.
} subject;

/// Whether a test runs on each device, or only on the last, which is the host if that is tested.
enum reach { each_device, one_device };

/// A list of these ends with one that has no name.
typedef struct test {
    const char* name;
    void (*run)(const subject* on);
    enum reach reach;
} test;

#define TEST(function, reach) {#function, function, reach}
#define COUNT(array) (sizeof(array) / sizeof *(array))

extern const test algorithm_tests[], build_tests[], launch_tests[], memory_tests[], misuse_tests[],
    runtime_tests[];

/// The condition holds.
#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__)
/// The call succeeds.
#define OK(call) check_status(call, KILN_OK, "", #call, __FILE__, __LINE__)
/// The call returns that status, and the last error has it too, with `words` in its message.
#define FAILS(status, words, call)                                                                 \
    check_status(call, KILN_ERROR_##status, words, #call, __FILE__, __LINE__)
/// The buffer holds exactly these values of a C type.
#define HOLDS(buffer, type, ...)                                                                   \
    check_bytes(on, buffer, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}),      \
                #buffer " holds " #__VA_ARGS__, __FILE__, __LINE__)

void check(int holds, const char* what, const char* file, int line);
void check_status(kiln_status got, kiln_status wanted, const char* words, const char* what,
                  const char* file, int line);
void check_bytes(const subject* on, kiln_handle memory, const void* wanted, size_t size,
                 const char* what, const char* file, int line);

/// Ends the test, and says that it was skipped.
void skip(const char* reason);
/// Releases the handle when the test has ended.
void keep(kiln_handle handle);

/// Each gives a new buffer that is kept.
#define INTS(...)                                                                                  \
    buffer_of(on, KILN_INT32, (const int32_t[]){__VA_ARGS__},                                      \
              COUNT(((const int32_t[]){__VA_ARGS__})))
#define FLOATS(...)                                                                                \
    buffer_of(on, KILN_FLOAT32, (const float[]){__VA_ARGS__}, COUNT(((const float[]){__VA_ARGS__})))
kiln_buffer buffer_of(const subject* on, kiln_type element, const void* data, size_t count);
kiln_buffer zeros(const subject* on, kiln_type element, size_t count);

/// A kernel of kernels.cl, which is kept.
kiln_kernel kernel_named(const subject* on, const char* name);
/// A source from text, which is kept.
kiln_source source_of(const char* text, const char* name);
/// A range of one dimension.
#define ITEMS(count) (&(const kiln_range){.dimensions = 1, .global = {count}})
/// Arguments, and then their number.
#define ARGUMENTS(...)                                                                             \
    (const kiln_argument[]){__VA_ARGS__}, COUNT(((const kiln_argument[]){__VA_ARGS__}))

void write_file(const char* name, const void* data, size_t size);
int contains(const char* text, const char* part);
int equals(const char* left, const char* right);

/// Adds 1 to the `int` at `user_data`.
void count_call(void* user_data);

#endif
