// What C allows and C++ doesn't: wrong handles, null pointers, and numbers that mean nothing.
// check_abi.py calls every function with nulls and with garbage; these tests look at the messages.
#include "harness.h"

// NOLINTBEGIN(performance-no-int-to-ptr)

static void a_wrong_handle_is_named_for_what_it_is(const subject* on) {
    kiln_queue released = NULL;
    int on_the_stack = 0;
    OK(kiln_device_get_queue(on->device, &released));
    OK(kiln_release(released));
    FAILS(INVALID_HANDLE, "kiln_queue_finish: 'queue' must be a kiln_queue, but is null",
          kiln_queue_finish(NULL));
    FAILS(INVALID_HANDLE, "but is a kiln_device", kiln_queue_finish((kiln_queue)on->device));
    FAILS(INVALID_HANDLE, "but is a kiln_queue that has been released",
          kiln_queue_finish(released));
    FAILS(INVALID_HANDLE, "released", kiln_release(released));
    FAILS(INVALID_HANDLE, "but is no handle", kiln_queue_finish((kiln_queue)&on_the_stack));
    FAILS(INVALID_HANDLE, "but is no handle", kiln_release((kiln_handle)1));
    FAILS(INVALID_HANDLE, "but is no handle", kiln_release((kiln_handle)UINTPTR_MAX));
    FAILS(INVALID_HANDLE, "a kiln_buffer or a kiln_image, but is a kiln_queue",
          kiln_queue_upload(on->queue, KILN_BYTES, "", 1, on->queue, NULL));
    FAILS(INVALID_HANDLE, "a kiln_queue or a kiln_graph",
          kiln_argmin(on->device, INTS(1), INTS(0)));
    OK(kiln_release(NULL));
    CHECK(equals(kiln_last_error()->function, "kiln_argmin"));
}

static void no_change_of_one_bit_makes_a_handle_of_a_lone_graph(const subject* on) {
    kiln_graph graph = NULL;
    OK(kiln_graph_create(on->device, &graph));
    keep(graph);
    for (unsigned bit = 0; bit < 64; ++bit) {
        kiln_graph changed = (kiln_graph)((uintptr_t)graph ^ (uintptr_t)1 << bit);
        FAILS(INVALID_HANDLE, "'graph'", kiln_queue_replay(on->queue, changed));
    }
}

// NOLINTEND(performance-no-int-to-ptr)

static void a_released_handle_never_comes_to_mean_another_object(const subject* on) {
    static kiln_queue queues[2][1000];
    for (size_t round = 0; round < 2; ++round) {
        for (size_t index = 0; index < 1000; ++index) {
            OK(kiln_device_get_queue(on->device, &queues[round][index]));
        }
        for (size_t index = 0; index < 1000; ++index) {
            CHECK(round == 0 || kiln_release(queues[0][index]) == KILN_ERROR_INVALID_HANDLE);
            OK(kiln_release(queues[round][index]));
        }
    }
}

static void a_null_pointer_or_an_impossible_count_is_refused(const subject* on) {
    kiln_buffer buffer = INTS(1);
    kiln_buffer made = buffer;
    kiln_host_buffer pinned = NULL;
    kiln_kernel count = kernel_named(on, "count");
    const kiln_argument argument = kiln_arg_buffer(buffer);
    FAILS(INVALID_ARGUMENT, "'buffer' is null", kiln_buffer_create(on->queue, KILN_INT32, 1, NULL));
    FAILS(INVALID_ARGUMENT, "'data' is null",
          kiln_buffer_create_from(on->queue, KILN_INT32, NULL, 1, &made));
    CHECK(made == NULL);
    FAILS(INVALID_ARGUMENT, "'data' is null",
          kiln_queue_download(on->queue, buffer, KILN_INT32, NULL, 1, NULL));
    FAILS(INVALID_ARGUMENT, "'value' is null",
          kiln_queue_fill(on->queue, buffer, KILN_INT32, NULL, NULL));
    FAILS(INVALID_ARGUMENT, "'name' is null",
          kiln_program_get_kernel(on->program, NULL, &(kiln_kernel){0}));
    FAILS(INVALID_ARGUMENT, "'range' is null",
          kiln_queue_launch(on->queue, count, NULL, &argument, 1));
    FAILS(INVALID_ARGUMENT, "'arguments' is null",
          kiln_queue_launch(on->queue, count, ITEMS(1), NULL, 1));
    FAILS(INVALID_ARGUMENT, "can't have",
          kiln_queue_launch(on->queue, count, ITEMS(1), &argument, SIZE_MAX));

    // Its size in bytes wraps around to that of one element.
    const size_t wrapping = SIZE_MAX / 4 + 2;
    int32_t one = 2;
    FAILS(INVALID_ARGUMENT, "can't have",
          kiln_queue_upload(on->queue, KILN_INT32, &one, wrapping, buffer, NULL));
    FAILS(INVALID_ARGUMENT, "can't have",
          kiln_host_buffer_create(on->queue, KILN_INT32, wrapping, &pinned));
    FAILS(INVALID_ARGUMENT, "can't have",
          kiln_host_buffer_pin(on->queue, KILN_INT32, &one, wrapping, &pinned));
    CHECK(kiln_buffer_create(on->queue, KILN_INT32, wrapping, &made) != KILN_OK);
    FAILS(INVALID_ARGUMENT, "", kiln_buffer_slice(buffer, 0, wrapping, &made));
    HOLDS(buffer, int32_t, 1);
}

static void a_number_that_is_no_constant_is_refused(const subject* on) {
    const kiln_type types[] = {0,
                               -1,
                               16,
                               KILN_VECTOR(KILN_FLOAT32, 5),
                               KILN_VECTOR(KILN_BOOL, 2),
                               KILN_VECTOR(KILN_INT8, 17),
                               INT32_MAX,
                               INT32_MIN};
    const size_t four[] = {4, 4, 4, 4};
    kiln_buffer buffer = INTS(1);
    kiln_config config = NULL;
    kiln_options options = NULL;
    kiln_image image = NULL;
    for (size_t index = 0; index < COUNT(types); ++index) {
        FAILS(INVALID_ARGUMENT, "no kiln_type",
              kiln_buffer_create(on->queue, types[index], 1, &(kiln_buffer){0}));
    }
    OK(kiln_config_defaults(&config));
    keep(config);
    OK(kiln_options_create(NULL, &options));
    keep(options);
    FAILS(INVALID_ARGUMENT, "'checks' is 64", kiln_config_set_checks(config, 64));
    FAILS(INVALID_ARGUMENT, "'level' is 256", kiln_config_set_log(config, 256, NULL, NULL, NULL));
    FAILS(INVALID_ARGUMENT, "'flag' is 9", kiln_options_set_flag(options, 9, 1));
    FAILS(INVALID_ARGUMENT, "no literals",
          kiln_options_define_number(options, "N", KILN_BYTES, four));
    FAILS(INVALID_ARGUMENT, "'access' is 3",
          kiln_queue_map(on->queue, buffer, 3, &(kiln_mapping){0}));
    FAILS(INVALID_ARGUMENT, "'order' is -1", kiln_sort(on->queue, buffer, buffer, -1));
    FAILS(INVALID_ARGUMENT, "'axis'", kiln_rfft(on->queue, buffer, buffer, four, 1, -2));
    FAILS(INVALID_ARGUMENT, "'flags' is 2",
          kiln_bundle_compile(NULL, 0, NULL, 0, 2, &(kiln_bundle){0}));
    FAILS(INVALID_ARGUMENT, "'channels' is 3",
          kiln_image_create(on->queue, four, 2, 3, KILN_CHANNEL_UINT8, &image));
    FAILS(INVALID_ARGUMENT, "'type' is 12",
          kiln_image_create(on->queue, four, 2, KILN_CHANNELS_R, 12, &image));
    FAILS(INVALID_ARGUMENT, "but has 4",
          kiln_image_create(on->queue, four, 4, KILN_CHANNELS_R, KILN_CHANNEL_UINT8, &image));
    FAILS(INVALID_ARGUMENT, "not initialised",
          kiln_matmul(on->queue, buffer, buffer, buffer, 1, 1, 1, &(kiln_matmul_options){0}));
    FAILS(INVALID_ARGUMENT, "the size 8", kiln_tuning_problem_init(&(kiln_tuning_problem){0}, 8));
}

static void a_malformed_launch_is_refused(const subject* on) {
    kiln_kernel saxpy = kernel_named(on, "saxpy");
    const kiln_argument x = kiln_arg_buffer(FLOATS(1));
    const kiln_argument a = kiln_arg_float(1);
    FAILS(INVALID_ARGUMENT, "no kiln_argument_kind (argument 2 of 3)",
          kiln_queue_launch(on->queue, saxpy, ITEMS(1), ARGUMENTS(a, {0}, x)));
    FAILS(INVALID_HANDLE, "but is null (argument 3 of 3)",
          kiln_queue_launch(on->queue, saxpy, ITEMS(1), ARGUMENTS(a, x, kiln_arg_buffer(NULL))));
    FAILS(INVALID_ARGUMENT, "is null",
          kiln_queue_launch(on->queue, saxpy, ITEMS(1),
                            ARGUMENTS(kiln_arg_value(KILN_FLOAT32, NULL), x, x)));
    FAILS(
        INVALID_ARGUMENT, "too large",
        kiln_queue_launch(on->queue, saxpy, ITEMS(1),
                          ARGUMENTS({KILN_ARGUMENT_SCALAR, KILN_COMPLEX_FLOAT64, NULL, 0}, x, x)));
    FAILS(INVALID_ARGUMENT, "no kiln_sampler",
          kiln_queue_launch(on->queue, saxpy, ITEMS(1), ARGUMENTS(kiln_arg_sampler(5), x, x)));
    FAILS(INVALID_ARGUMENT, "but has 0",
          kiln_queue_launch(on->queue, saxpy, &(const kiln_range){.global = {1}},
                            ARGUMENTS(a, x, x)));
    const kiln_range flat = {.dimensions = 1, .global = {1, 8}};
    FAILS(INVALID_ARGUMENT, "beyond its 1 dimensions",
          kiln_queue_launch(on->queue, saxpy, &flat, ARGUMENTS(a, x, x)));
}

static void user_data_is_destroyed_when_its_call_fails(const subject* on) {
    int destroyed = 0;
    FAILS(INVALID_ARGUMENT, "'callback' is null",
          kiln_queue_then(on->queue, NULL, &destroyed, count_call));
    FAILS(INVALID_ARGUMENT, "'find' is null",
          kiln_resolver_create(NULL, &destroyed, count_call, &(kiln_resolver){0}));
    FAILS(INVALID_HANDLE, "'config'",
          kiln_config_set_log(NULL, KILN_LOG_OFF, NULL, &destroyed, count_call));
    CHECK(destroyed == 3);
}

const test misuse_tests[] = {
    TEST(a_wrong_handle_is_named_for_what_it_is, one_device),
    TEST(no_change_of_one_bit_makes_a_handle_of_a_lone_graph, one_device),
    TEST(a_released_handle_never_comes_to_mean_another_object, one_device),
    TEST(a_null_pointer_or_an_impossible_count_is_refused, each_device),
    TEST(a_number_that_is_no_constant_is_refused, one_device),
    TEST(a_malformed_launch_is_refused, one_device),
    TEST(user_data_is_destroyed_when_its_call_fails, one_device),
    {0},
};
