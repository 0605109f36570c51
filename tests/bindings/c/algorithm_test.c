// Each algorithm once, on data whose result can be seen by eye. tests/algorithms goes into depth.
#include "harness.h"

#include <math.h>

#define INPUT(name, value) (const kiln_input[]){{name, value}}, 1

static void reductions_and_scans_take_an_operation_and_a_start(const subject* on) {
    kiln_buffer in = INTS(3, -1, 4, 2);
    kiln_buffer one = INTS(0);
    kiln_buffer out = INTS(0, 0, 0, 0);
    const kiln_argument hundred = kiln_arg_int64(100);
    const kiln_operation sum = {"a + b", "0", 1};
    OK(kiln_reduce(on->queue, in, one, NULL, &hundred));
    HOLDS(one, int32_t, 108);
    OK(kiln_reduce(on->queue, in, one, kiln_operation_maximum(), NULL));
    HOLDS(one, int32_t, 4);
    OK(kiln_inclusive_scan(on->queue, in, out, &sum, NULL));
    HOLDS(out, int32_t, 3, 2, 6, 8);
    OK(kiln_exclusive_scan(on->queue, in, out, kiln_operation_sum(), &hundred));
    HOLDS(out, int32_t, 100, 103, 102, 106);
    CHECK(equals(kiln_operation_product()->identity, "1") &&
          contains(kiln_operation_minimum()->expression, "MIN"));
    FAILS(INVALID_ARGUMENT, "float", kiln_reduce(on->queue, FLOATS(0.5f), one, NULL, NULL));
}

static kiln_status transform_on(void* user_data) {
    const subject* const on = user_data;
    return kiln_transform(on->queue, INTS(0), "a * i", INPUT("a", kiln_arg_int32(1)));
}

static void an_algorithm_goes_to_a_queue_a_graph_or_a_bundle(const subject* on) {
    kiln_buffer out = INTS(0, 0, 0);
    kiln_graph graph = NULL;
    kiln_target target = NULL;
    kiln_bundle bundle = NULL;
    const kiln_bundle_info* info = NULL;
    OK(kiln_graph_create(on->device, &graph));
    keep(graph);
    OK(kiln_transform(graph, out, "a * i", INPUT("a", kiln_arg_int32(5))));
    OK(kiln_transform(on->queue, out, "a * i", INPUT("a", kiln_arg_int32(2))));
    HOLDS(out, int32_t, 0, 2, 4);
    OK(kiln_queue_replay(on->queue, graph));
    HOLDS(out, int32_t, 0, 5, 10);
    FAILS(COMPILE_FAILED, "unknown", kiln_transform(on->queue, out, "unknown", NULL, 0));

    OK(kiln_device_get_target(on->device, &target));
    keep(target);
    subject work = *on;
    OK(kiln_bundle_algorithms(&target, 1, transform_on, &work, &bundle));
    keep(bundle);
    OK(kiln_bundle_get_info(bundle, &info));
    CHECK(info->item_count >= 1);
}

static void reductions_of_expressions(const subject* on) {
    kiln_buffer in = INTS(3, -1, 4, 2);
    kiln_buffer one = INTS(0);
    OK(kiln_transform_reduce(on->queue, one, "x * i", INPUT("x", kiln_arg_buffer(in)), NULL, NULL));
    HOLDS(one, int32_t, 13);
    OK(kiln_dot(on->queue, in, INTS(1, 10, 100, 1000), one));
    HOLDS(one, int32_t, 2393);
    OK(kiln_count_if(on->queue, in, one, "x > limit", INPUT("limit", kiln_arg_int32(1))));
    HOLDS(one, int32_t, 3);
    OK(kiln_argmin(on->queue, in, one));
    HOLDS(one, int32_t, 1);
    OK(kiln_argmax(on->queue, in, one));
    HOLDS(one, int32_t, 2);
}

static void reductions_of_parts(const subject* on) {
    kiln_buffer in = INTS(1, 2, 3, 4, 5, 6);
    kiln_buffer out = INTS(0, 0, 0);
    kiln_buffer keys = INTS(0, 0, 0);
    kiln_buffer count = INTS(0);
    OK(kiln_reduce_segments(on->queue, in, INTS(0, 1, 1, 6), out, NULL));
    HOLDS(out, int32_t, 1, 0, 20);
    OK(kiln_reduce_axis(on->queue, in, out, (const size_t[]){3, 2}, 2, 1, NULL));
    HOLDS(out, int32_t, 5, 7, 9);
    OK(kiln_reduce_by_key(on->queue, INTS(7, 7, 8, 7, 7, 7), in, keys, out, count, NULL));
    HOLDS(keys, int32_t, 7, 8, 7);
    HOLDS(out, int32_t, 3, 3, 15);
    HOLDS(count, int32_t, 3);
}

static void selections(const subject* on) {
    kiln_buffer in = INTS(1, 5, 5, 2, 6);
    kiln_buffer out = INTS(0, 0, 0, 0, 0);
    kiln_buffer count = INTS(0);
    OK(kiln_copy_if(on->queue, in, out, count, "x > limit", INPUT("limit", kiln_arg_int32(4))));
    HOLDS(out, int32_t, 5, 5, 6, 0, 0);
    HOLDS(count, int32_t, 3);
    OK(kiln_unique(on->queue, in, out, count));
    HOLDS(out, int32_t, 1, 5, 2, 6, 0);
    OK(kiln_partition(on->queue, in, out, count, "x > limit", INPUT("limit", kiln_arg_int32(4))));
    HOLDS(out, int32_t, 5, 5, 6, 2, 1);
    OK(kiln_stable_partition(on->queue, in, out, count, "x > limit",
                             INPUT("limit", kiln_arg_int32(4))));
    HOLDS(out, int32_t, 5, 5, 6, 1, 2);
}

static void sorts(const subject* on) {
    kiln_buffer in = INTS(30, -10, 20);
    kiln_buffer keys = INTS(0, 0, 0);
    kiln_buffer out = INTS(0, 0, 0);
    OK(kiln_sort(on->queue, in, out, KILN_DESCENDING));
    HOLDS(out, int32_t, 30, 20, -10);
    OK(kiln_sort_by_key(on->queue, in, INTS(1, 2, 3), keys, out, KILN_ASCENDING));
    HOLDS(keys, int32_t, -10, 20, 30);
    HOLDS(out, int32_t, 2, 3, 1);
    OK(kiln_argsort(on->queue, in, out, KILN_ASCENDING));
    HOLDS(out, int32_t, 1, 2, 0);
    OK(kiln_sort_by(on->queue, in, KILN_INT32, "abs(x - centre)",
                    INPUT("centre", kiln_arg_int32(21)), KILN_ASCENDING));
    HOLDS(in, int32_t, 20, 30, -10);
}

static void searches_and_moves(const subject* on) {
    kiln_buffer sorted = INTS(10, 20, 20);
    kiln_buffer out = INTS(0, 0, 0);
    const kiln_argument low = kiln_arg_int32(0);
    const kiln_argument high = kiln_arg_int32(30);
    OK(kiln_lower_bound(on->queue, sorted, INTS(20, 5, 99), out, KILN_ASCENDING));
    HOLDS(out, int32_t, 1, 0, 3);
    OK(kiln_upper_bound(on->queue, sorted, INTS(20, 5, 10), out, KILN_ASCENDING));
    HOLDS(out, int32_t, 3, 0, 1);
    OK(kiln_gather(on->queue, INTS(7, 8, 9), INTS(2, 0, 1), out));
    HOLDS(out, int32_t, 9, 7, 8);
    OK(kiln_scatter(on->queue, INTS(7, 8, 9), INTS(2, 0, 1), out));
    HOLDS(out, int32_t, 8, 9, 7);
    OK(kiln_histogram(on->queue, sorted, out, &low, &high));
    HOLDS(out, int32_t, 0, 1, 2);
}

static void random_numbers(const subject* on) {
    kiln_philox generator = {0};
    kiln_buffer bits = zeros(on, KILN_UINT32, 4);
    kiln_buffer numbers = zeros(on, KILN_FLOAT32, 4);
    float got[4];
    OK(kiln_random_bits(on->queue, &generator, bits));
    // The known answer of Philox4x32-10 for a key and a counter of zeros.
    HOLDS(bits, uint32_t, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8);
    CHECK(generator.block == 1);
    OK(kiln_random_uniform(on->queue, &generator, numbers, 5, 6));
    OK(kiln_queue_download(on->queue, numbers, KILN_FLOAT32, got, 4, NULL));
    CHECK(got[0] >= 5 && got[0] < 6 && got[1] != got[0] && generator.block == 2);
    OK(kiln_random_normal(on->queue, &generator, numbers, 3, 0));
    HOLDS(numbers, float, 3, 3, 3, 3);
}

static void check_near(const subject* on, kiln_buffer buffer, const float* wanted, size_t count) {
    float got[8];
    OK(kiln_queue_download(on->queue, buffer, KILN_BYTES, got, count * sizeof *got, NULL));
    for (size_t index = 0; index < count; ++index) {
        CHECK(fabsf(got[index] - wanted[index]) < 1e-5f);
    }
}

static void fourier_transforms(const subject* on) {
    const size_t four = 4;
    kiln_buffer signal =
        buffer_of(on, KILN_COMPLEX_FLOAT32, (const float[]){0, 0, 4, 0, 0, 0, 0, 0}, 4);
    OK(kiln_fft(on->queue, signal, signal, &four, 1, 0, KILN_INVERSE));
    check_near(on, signal, (const float[]){1, 0, 0, 1, -1, 0, 0, -1}, 8);
    OK(kiln_dft(on->queue, signal, signal, &four, 1, KILN_FORWARD));
    check_near(on, signal, (const float[]){0, 0, 4, 0, 0, 0, 0, 0}, 8);
    kiln_buffer spectrum = zeros(on, KILN_COMPLEX_FLOAT32, 3);
    kiln_buffer back = zeros(on, KILN_FLOAT32, 4);
    OK(kiln_rfft(on->queue, FLOATS(1, 2, 3, 4), spectrum, &four, 1, KILN_ALL_AXES));
    check_near(on, spectrum, (const float[]){10, 0, -2, 2, -2, 0}, 6);
    OK(kiln_irfft(on->queue, spectrum, back, &four, 1, KILN_ALL_AXES));
    check_near(on, back, (const float[]){1, 2, 3, 4}, 4);
}

static void matrices(const subject* on) {
    kiln_buffer a = FLOATS(1, 2, 3, 4, 5, 6);
    kiln_buffer flipped = zeros(on, KILN_FLOAT32, 6);
    kiln_buffer c = FLOATS(0, 0);
    kiln_matmul_options options;
    OK(kiln_transpose(on->queue, a, flipped, 2, 3));
    HOLDS(flipped, float, 1, 4, 2, 5, 3, 6);
    OK(kiln_matmul(on->queue, a, FLOATS(1, 10, 100), c, 2, 1, 3, NULL));
    HOLDS(c, float, 321, 654);
    OK(kiln_matmul_options_init(&options, sizeof options));
    options.transpose_a = 1;
    options.alpha = 2;
    options.beta = -1;
    OK(kiln_matmul(on->queue, flipped, FLOATS(1, 0, 0), c, 2, 1, 3, &options));
    HOLDS(c, float, -319, -646);
}

// Most of their time goes to compiling, and which function a call reaches doesn't depend on the
// device.
const test algorithm_tests[] = {
    TEST(reductions_and_scans_take_an_operation_and_a_start, each_device),
    TEST(an_algorithm_goes_to_a_queue_a_graph_or_a_bundle, each_device),
    TEST(reductions_of_expressions, one_device),
    TEST(reductions_of_parts, one_device),
    TEST(selections, one_device),
    TEST(sorts, one_device),
    TEST(searches_and_moves, one_device),
    TEST(random_numbers, one_device),
    TEST(fourier_transforms, one_device),
    TEST(matrices, one_device),
    {0},
};
