// Launches, events, callbacks, graphs, threads and the tuner.
#include "harness.h"

#include <pthread.h>

static void each_kind_of_argument_arrives(const subject* on) {
    const int32_t pair[] = {3, 4};
    kiln_buffer out = zeros(on, KILN_INT64, 7);
    OK(kiln_queue_launch(
        on->queue, kernel_named(on, "scalars"), ITEMS(1),
        ARGUMENTS(kiln_arg_buffer(out), kiln_arg_int32(-5), kiln_arg_uint32(4000000000U),
                  kiln_arg_int64(-6000000000), kiln_arg_uint64(7000000000U), kiln_arg_double(2.25),
                  kiln_arg_value(KILN_VECTOR(KILN_INT32, 2), pair), kiln_arg_null())));
    HOLDS(out, int64_t, -5, 4000000000, -6000000000, 7000000000, 9, 34, 1);

    kiln_argument many[14] = {kiln_arg_buffer(out = INTS(0))};
    for (int32_t position = 1; position <= 12; ++position) {
        many[position] = kiln_arg_int32(position);
    }
    many[13] = kiln_arg_buffer(INTS(50000));
    OK(kiln_queue_launch(on->queue, kernel_named(on, "many"), ITEMS(1), many, 14));
    HOLDS(out, int32_t, 51266);

    const float numbers[] = {1, 2, 3, 4};
    const float by_i[] = {0, 1};
    out = buffer_of(on, KILN_COMPLEX_FLOAT32, numbers, 2);
    OK(kiln_queue_launch(
        on->queue, kernel_named(on, "turn"), ITEMS(2),
        ARGUMENTS(kiln_arg_buffer(out), kiln_arg_value(KILN_COMPLEX_FLOAT32, by_i))));
    HOLDS(out, float, -2, 1, -4, 3);
}

static void a_range_has_groups_and_an_offset(const subject* on) {
    kiln_buffer out = INTS(1, 2, 3, 4);
    kiln_range range = {.dimensions = 1, .global = {4}, .local = {2}};
    OK(kiln_queue_launch(on->queue, kernel_named(on, "reverse_groups"), &range,
                         ARGUMENTS(kiln_arg_buffer(out), kiln_arg_local(KILN_INT32, 2))));
    HOLDS(out, int32_t, 2, 1, 4, 3);
    range = (kiln_range){.dimensions = 2, .global = {2, 2}, .local = {2, 1}, .offset = {0, 5}};
    OK(kiln_queue_launch(on->queue, kernel_named(on, "places"), &range,
                         ARGUMENTS(kiln_arg_buffer(out))));
    HOLDS(out, int32_t, 250, 251, 260, 261);
}

static void arguments_are_checked_against_the_signature(const subject* on) {
    kiln_kernel saxpy = kernel_named(on, "saxpy");
    kiln_buffer y = FLOATS(1, 1);
    const kiln_argument a = kiln_arg_int32(2);
    const kiln_argument x = kiln_arg_buffer(FLOATS(3, 4));
    const kiln_range uneven = {.dimensions = 1, .global = {3}, .local = {2}};
    FAILS(INVALID_ARGUMENT, "'x' is 'global const float*'",
          kiln_queue_launch(on->queue, saxpy, ITEMS(2),
                            ARGUMENTS(a, kiln_arg_buffer(INTS(3, 4)), kiln_arg_buffer(y))));
    FAILS(INVALID_ARGUMENT, "'a'",
          kiln_queue_launch(on->queue, saxpy, ITEMS(2),
                            ARGUMENTS(kiln_arg_int32(16777217), x, kiln_arg_buffer(y))));
    FAILS(INVALID_ARGUMENT, "saxpy",
          kiln_queue_launch(on->queue, saxpy, ITEMS(2), ARGUMENTS(a, x)));
    FAILS(INVALID_RANGE, "",
          kiln_queue_launch(on->queue, saxpy, &uneven, ARGUMENTS(a, x, kiln_arg_buffer(y))));
    FAILS(INVALID_RANGE, "negative",
          kiln_queue_launch(on->queue, saxpy, ITEMS((size_t)-2),
                            ARGUMENTS(a, x, kiln_arg_buffer(y))));
    OK(kiln_queue_launch(on->queue, saxpy, ITEMS(2), ARGUMENTS(a, x, kiln_arg_buffer(y))));
    HOLDS(y, float, 7, 9);
}

typedef struct body {
    float mass;
    int32_t id;
    float place[2];
} body;

static void the_fields_of_a_struct_are_checked(const subject* on) {
    const body by = {0.5f, 10, {0, 4}};
    kiln_kernel drift = kernel_named(on, "drift");
    kiln_type place = 0;
    kiln_type type = 0;
    kiln_type other = 0;
    OK(kiln_type_array(KILN_FLOAT32, 2, &place));
    kiln_field fields[] = {{"mass", offsetof(body, mass), KILN_FLOAT32},
                           {"id", offsetof(body, id), KILN_INT32},
                           {"place", offsetof(body, place), place}};
    OK(kiln_type_struct(sizeof(body), fields, 3, &type));
    OK(kiln_kernel_get_parameter_type(drift, 0, &other));
    CHECK(other == type);
    kiln_buffer bodies = buffer_of(on, type, (const body[]){{1, 2, {3, 4}}}, 1);
    OK(kiln_queue_launch(on->queue, drift, ITEMS(1),
                         ARGUMENTS(kiln_arg_buffer(bodies), kiln_arg_value(type, &by))));

    OK(kiln_type_struct(sizeof(body), NULL, 0, &other));
    OK(kiln_queue_launch(on->queue, drift, ITEMS(1),
                         ARGUMENTS(kiln_arg_buffer(bodies), kiln_arg_value(other, &by))));
    fields[1].type = KILN_FLOAT32;
    OK(kiln_type_struct(sizeof(body), fields, 3, &other));
    FAILS(INVALID_ARGUMENT, "id",
          kiln_queue_launch(on->queue, drift, ITEMS(1),
                            ARGUMENTS(kiln_arg_buffer(bodies), kiln_arg_value(other, &by))));
    HOLDS(bodies, body, {2, 22, {3, 12}});
}

static void events_order_queues_and_measure_time(const subject* on) {
    kiln_queue other = NULL;
    kiln_device device = NULL;
    kiln_event start = NULL;
    kiln_event end = NULL;
    int32_t is_done = 0;
    double seconds = -1;
    kiln_buffer total = INTS(0);
    OK(kiln_queue_get_device(on->queue, &device));
    keep(device);
    OK(kiln_device_create_queue(device, &other));
    keep(other);
    OK(kiln_queue_record(other, &start));
    keep(start);
    OK(kiln_queue_launch(other, kernel_named(on, "count"), ITEMS(65536),
                         ARGUMENTS(kiln_arg_buffer(total))));
    OK(kiln_queue_record(other, &end));
    keep(end);
    OK(kiln_queue_wait(on->queue, end));
    HOLDS(total, int32_t, 65536);
    OK(kiln_event_wait(end));
    OK(kiln_event_is_done(end, &is_done));
    OK(kiln_event_elapsed(start, end, &seconds));
    CHECK(is_done && seconds > 0 && seconds < 100);
}

static kiln_status add_ten(void* user_data) {
    *(int*)user_data += 10;
    return KILN_OK;
}

static kiln_status give_up(void* user_data) {
    (void)user_data;
    return -3;
}

static kiln_status pass_on_a_failure(void* user_data) { return kiln_event_wait(user_data); }

static void a_callback_runs_and_its_failure_reaches_the_next_wait(const subject* on) {
    static int calls;
    kiln_queue queue = NULL;
    calls = 0;
    OK(kiln_device_create_queue(on->device, &queue));
    OK(kiln_queue_then(queue, add_ten, &calls, count_call));
    OK(kiln_queue_then(queue, give_up, NULL, NULL));
    FAILS(CALLBACK_FAILED, "returned -3", kiln_queue_finish(queue));
    OK(kiln_queue_then(queue, pass_on_a_failure, queue, NULL));
    FAILS(INVALID_HANDLE, "'event' must be a kiln_event, but is a kiln_queue",
          kiln_queue_finish(queue));
    OK(kiln_queue_finish(queue));
    OK(kiln_release(queue));
    CHECK(calls == 11);
}

static void a_graph_is_replayed_with_changed_arguments(const subject* on) {
    kiln_graph graph = NULL;
    kiln_buffer x = NULL;
    kiln_buffer y = FLOATS(0, 0);
    kiln_buffer copy = FLOATS(0, 0);
    size_t second = 0;
    const double one = 1;
    OK(kiln_buffer_create_from(on->queue, KILN_FLOAT32, (const float[]){1, 2}, 2, &x));
    OK(kiln_graph_create(on->device, &graph));
    keep(graph);
    OK(kiln_graph_fill(graph, y, KILN_FLOAT64, &one));
    OK(kiln_graph_launch(graph, kernel_named(on, "saxpy"), ITEMS(2),
                         ARGUMENTS(kiln_arg_float(2), kiln_arg_buffer(x), kiln_arg_buffer(y)),
                         NULL));
    OK(kiln_graph_launch(graph, kernel_named(on, "saxpy"), ITEMS(2),
                         ARGUMENTS(kiln_arg_float(10), kiln_arg_buffer(x), kiln_arg_buffer(y)),
                         &second));
    OK(kiln_graph_copy(graph, y, copy));
    OK(kiln_release(x));
    HOLDS(copy, float, 0, 0);
    OK(kiln_queue_replay(on->queue, graph));
    HOLDS(copy, float, 13, 25);

    const kiln_argument hundred = kiln_arg_float(100);
    OK(kiln_graph_set_argument(graph, second, 0, &hundred));
    FAILS(INVALID_ARGUMENT, "'x'", kiln_graph_set_argument(graph, second, 1, &hundred));
    FAILS(INVALID_ARGUMENT, "'launch' is 99", kiln_graph_set_argument(graph, 99, 0, &hundred));
    OK(kiln_queue_replay(on->queue, graph));
    HOLDS(copy, float, 103, 205);
}

typedef struct racer {
    kiln_queue queue;
    kiln_kernel kernel;
    kiln_buffer total;
    int launched;
    int released;
    int has_own_error;
} racer;

/// Launches with a handle that the first thread to finish releases.
static void* race(void* user_data) {
    racer* const it = user_data;
    const int starts_clean = kiln_last_error()->status == KILN_OK;
    kiln_status status = KILN_OK;
    while (status == KILN_OK) {
        kiln_buffer slice = NULL;
        status = kiln_buffer_slice(it->total, 0, 1, &slice);
        kiln_release(slice);
        if (status == KILN_OK) {
            status = kiln_queue_launch(it->queue, it->kernel, ITEMS(1),
                                       ARGUMENTS(kiln_arg_buffer(it->total)));
        }
        if (status == KILN_OK && ++it->launched == 300) {
            it->released = kiln_release(it->total) == KILN_OK;
        }
    }
    it->has_own_error = starts_clean && status == KILN_ERROR_INVALID_HANDLE &&
                        contains(kiln_last_error_message(), "released");
    return NULL;
}

static void threads_share_handles_while_one_releases_them(const subject* on) {
    racer racers[4];
    pthread_t threads[4];
    racer shared = {.queue = on->queue, .kernel = kernel_named(on, "count")};
    kiln_buffer total = INTS(0);
    OK(kiln_buffer_slice(total, 0, 1, &shared.total));
    FAILS(INVALID_HANDLE, "null", kiln_queue_finish(NULL));
    for (size_t index = 0; index < 4; ++index) {
        racers[index] = shared;
        CHECK(pthread_create(&threads[index], NULL, race, &racers[index]) == 0);
    }
    for (size_t index = 0; index < 4; ++index) {
        pthread_join(threads[index], NULL);
        shared.launched += racers[index].launched;
        shared.released += racers[index].released;
        shared.has_own_error += racers[index].has_own_error;
    }
    CHECK(shared.released == 1 && shared.has_own_error == 4);
    CHECK(contains(kiln_last_error_message(), "null"));
    HOLDS(total, int32_t, shared.launched);
}

static void note_progress(void* user_data, size_t done, size_t total) {
    *(int*)user_data += done == total;
}

static void the_tuner_drops_a_wrong_candidate_and_remembers(const subject* on) {
    kiln_buffer out = INTS(0, 0, 0, 0);
    const kiln_argument argument = kiln_arg_buffer(out);
    const kiln_define right = {"N", "7"};
    const kiln_define wrong = {"N", "8"};
    const kiln_candidate candidates[] = {{.defines = &right, .define_count = 1, .local = {2}},
                                         {.defines = &wrong, .define_count = 1, .local = {2}},
                                         {.defines = &right, .define_count = 1, .local = {3}}};
    kiln_tuning_problem problem;
    kiln_kernel kernel = NULL;
    const kiln_tuned* tuned = NULL;
    int ends = 0;
    OK(kiln_tuning_problem_init(&problem, sizeof problem));
    CHECK(problem.tolerance > 0 && problem.options == NULL);
    problem.source =
        source_of("kernel void k(global int* out) { out[get_global_id(0)] = N; }", NULL);
    problem.kernel = "k";
    problem.range = *ITEMS(4);
    problem.arguments = &argument;
    problem.argument_count = 1;
    problem.candidates = candidates;
    problem.candidate_count = 3;
    problem.progress = note_progress;
    problem.user_data = &ends;
    OK(kiln_find_tuned(on->device, &problem, &kernel, &tuned));
    CHECK(kernel == NULL && tuned == NULL);

    OK(kiln_tune(on->queue, &problem, &kernel, &tuned));
    keep(kernel);
    keep(tuned->owner);
    CHECK(tuned->best == 0 && !tuned->remembered && tuned->trial_count == 3 && ends == 1);
    CHECK(tuned->trials[0]->seconds > 0 && equals(tuned->trials[0]->failure, ""));
    CHECK(contains(tuned->trials[1]->candidate, "N=8") && tuned->trials[1]->failure[0] != 0);
    CHECK(tuned->range.dimensions == 1 && tuned->range.global[0] == 4 &&
          tuned->range.local[0] == 2);
    HOLDS(out, int32_t, 0, 0, 0, 0);
    OK(kiln_queue_launch(on->queue, kernel, &tuned->range, &argument, 1));
    HOLDS(out, int32_t, 7, 7, 7, 7);

    OK(kiln_find_tuned(on->device, &problem, &kernel, &tuned));
    keep(kernel);
    keep(tuned->owner);
    CHECK(tuned->remembered && tuned->best == 0);
}

const test launch_tests[] = {
    TEST(each_kind_of_argument_arrives, each_device),
    TEST(a_range_has_groups_and_an_offset, each_device),
    TEST(arguments_are_checked_against_the_signature, each_device),
    TEST(the_fields_of_a_struct_are_checked, each_device),
    TEST(events_order_queues_and_measure_time, each_device),
    TEST(a_callback_runs_and_its_failure_reaches_the_next_wait, each_device),
    TEST(a_graph_is_replayed_with_changed_arguments, each_device),
    TEST(threads_share_handles_while_one_releases_them, each_device),
    TEST(the_tuner_drops_a_wrong_candidate_and_remembers, each_device),
    {0},
};
