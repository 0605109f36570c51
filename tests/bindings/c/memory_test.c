// Types, buffers, boxes, pinned memory, mappings and images.
#include "harness.h"

static void types_are_numbers_that_can_be_described(const subject* on) {
    const kiln_type_info* info = NULL;
    kiln_type row = 0;
    kiln_type colour = 0;
    kiln_type first = 0;
    kiln_type second = 0;
    (void)on;
    OK(kiln_type_get_info(KILN_VECTOR(KILN_FLOAT32, 3), &info));
    CHECK(equals(info->name, "float3") && info->size == 16 && info->count == 3 &&
          info->element == KILN_FLOAT32);
    OK(kiln_type_get_info(KILN_COMPLEX_FLOAT64, &info));
    CHECK(info->size == 16 && info->count == 1 && info->element == KILN_COMPLEX_FLOAT64);
    OK(kiln_type_array(KILN_UINT16, 5, &row));
    OK(kiln_type_get_info(row, &info));
    CHECK(equals(info->name, "ushort[5]") && info->size == 10 && info->count == 5 &&
          info->element == KILN_UINT16);
    OK(kiln_type_enum(KILN_INT32, &colour));

    kiln_field fields[] = {{"colour", 0, colour}, {"row", 4, row}};
    OK(kiln_type_struct(16, fields, 2, &first));
    OK(kiln_type_struct(16, fields, 2, &second));
    CHECK(first == second);
    fields[1].offset = 6;
    OK(kiln_type_struct(16, fields, 2, &second));
    CHECK(first != second);
    OK(kiln_type_get_info(second, &info));
    CHECK(info->field_count == 2 && equals(info->fields[1].name, "row"));
    CHECK(info->fields[1].offset == 6 && info->fields[1].type == row &&
          info->fields[0].type == colour);
    FAILS(INVALID_ARGUMENT, "doesn't fit", kiln_type_struct(12, fields, 2, &second));
    FAILS(INVALID_ARGUMENT, "no integer", kiln_type_enum(KILN_FLOAT32, &colour));

    // Enough for the table of types to grow several times.
    for (size_t size = 1; size < 500; ++size) {
        OK(kiln_type_struct(size, NULL, 0, &second));
        OK(kiln_type_get_info(second, &info));
        CHECK(info->size == size);
    }
}

static void buffers_are_sliced_filled_copied_and_viewed(const subject* on) {
    kiln_buffer whole = INTS(1, 2, 3, 4, 5, 6);
    kiln_buffer part = NULL;
    kiln_buffer pairs = NULL;
    kiln_type type = 0;
    size_t count = 0;
    const int64_t nine = 9;
    int32_t values[2] = {7, 8};
    OK(kiln_buffer_slice(whole, 1, 2, &part));
    keep(part);
    OK(kiln_queue_fill(on->queue, part, KILN_INT64, &nine, NULL));
    HOLDS(whole, int32_t, 1, 9, 9, 4, 5, 6);
    OK(kiln_queue_upload(on->queue, KILN_INT32, values, 2, part, NULL));
    HOLDS(whole, int32_t, 1, 7, 8, 4, 5, 6);
    OK(kiln_queue_copy(on->queue, INTS(-1, -2), part, NULL));
    OK(kiln_queue_download(on->queue, part, KILN_INT32, values, 2, NULL));
    CHECK(values[0] == -1 && values[1] == -2);

    OK(kiln_buffer_as(whole, KILN_VECTOR(KILN_INT32, 2), &pairs));
    keep(pairs);
    OK(kiln_memory_get_type(pairs, &type));
    OK(kiln_memory_get_count(pairs, &count));
    CHECK(type == KILN_VECTOR(KILN_INT32, 2) && count == 3);
    OK(kiln_queue_fill(on->queue, pairs, type, values, NULL));
    HOLDS(whole, int32_t, -1, -2, -1, -2, -1, -2);
    OK(kiln_memory_get_count(buffer_of(on, KILN_INT32, NULL, 0), &count));
    CHECK(count == 0);
}

static void a_transfer_that_does_not_fit_changes_nothing(const subject* on) {
    kiln_buffer buffer = INTS(1, 2, 3);
    kiln_buffer other = NULL;
    float floats[3] = {0.5f, 0, 0};
    FAILS(INVALID_ARGUMENT, "float",
          kiln_queue_upload(on->queue, KILN_FLOAT32, floats, 3, buffer, NULL));
    FAILS(INVALID_ARGUMENT, "float",
          kiln_queue_download(on->queue, buffer, KILN_FLOAT32, floats, 3, NULL));
    FAILS(INVALID_ARGUMENT, "2", kiln_queue_copy(on->queue, INTS(0, 0), buffer, NULL));
    FAILS(INVALID_ARGUMENT, "0.5", kiln_queue_fill(on->queue, buffer, KILN_FLOAT32, floats, NULL));
    FAILS(INVALID_ARGUMENT, "3", kiln_buffer_slice(buffer, 2, 2, &other));
    FAILS(INVALID_ARGUMENT, "12", kiln_buffer_as(buffer, KILN_INT64, &other));
    HOLDS(buffer, int32_t, 1, 2, 3);
    CHECK(floats[0] == 0.5f);
}

static void boxes_move_parts_of_a_volume(const subject* on) {
    int32_t grid[2 * 3 * 4];
    int32_t core[4] = {0};
    const int32_t minus_one = -1;
    for (int32_t index = 0; index < 24; ++index) {
        grid[index] = index;
    }
    kiln_buffer volume = buffer_of(on, KILN_INT32, grid, 24);
    const kiln_box middle = {.width = 2,
                             .height = 1,
                             .depth = 2,
                             .from = {.x = 1, .y = 2, .pitch = 4, .slice_pitch = 12}};
    OK(kiln_queue_download(on->queue, volume, KILN_INT32, core, 4, &middle));
    CHECK(core[0] == 9 && core[1] == 10 && core[2] == 21 && core[3] == 22);

    kiln_buffer plane = zeros(on, KILN_INT32, 6);
    const kiln_box column = {
        .width = 1, .height = 2, .depth = 1, .from = {.z = 1}, .to = {.x = 2, .pitch = 3}};
    const kiln_box corner = {.width = 1,
                             .height = 1,
                             .depth = 1,
                             .from = {.x = 1, .y = 1, .pitch = 4},
                             .to = {.y = 1, .pitch = 3}};
    OK(kiln_queue_upload(on->queue, KILN_INT32, core, 4, plane, &column));
    OK(kiln_queue_copy(on->queue, volume, plane, &corner));
    HOLDS(plane, int32_t, 0, 0, 21, 5, 0, 22);
    OK(kiln_queue_fill(on->queue, plane, KILN_INT32, &minus_one, &column));
    HOLDS(plane, int32_t, 0, 0, -1, 5, 0, -1);
    FAILS(INVALID_ARGUMENT, "", kiln_queue_copy(on->queue, plane, volume, &middle));
}

static void pinned_memory_is_copied_without_waiting(const subject* on) {
    static int32_t own[4];
    kiln_host_buffer made = NULL;
    kiln_host_buffer pinned = NULL;
    kiln_host_buffer tail = NULL;
    void* data = NULL;
    size_t count = 0;
    kiln_buffer buffer = INTS(0, 0);
    memset(own, 0, sizeof own);
    OK(kiln_host_buffer_create(on->queue, KILN_INT32, 2, &made));
    keep(made);
    FAILS(INVALID_ARGUMENT, "holds int, not float",
          kiln_memory_get_data(made, KILN_FLOAT32, &data));
    OK(kiln_memory_get_data(made, KILN_INT32, &data));
    memcpy(data, (const int32_t[]){5, 6}, 8);
    OK(kiln_host_buffer_pin(on->queue, KILN_INT32, own, 4, &pinned));
    keep(pinned);
    OK(kiln_host_buffer_slice(pinned, 2, 2, &tail));
    keep(tail);
    OK(kiln_memory_get_count(tail, &count));
    OK(kiln_memory_get_data(tail, KILN_BYTES, &data));
    CHECK(count == 2 && data == own + 2);

    OK(kiln_queue_copy(on->queue, made, buffer, NULL));
    OK(kiln_queue_copy(on->queue, buffer, tail, NULL));
    OK(kiln_queue_finish(on->queue));
    CHECK(own[1] == 0 && own[2] == 5 && own[3] == 6);
    FAILS(INVALID_ARGUMENT, "one side", kiln_queue_copy(on->queue, made, tail, NULL));
    FAILS(INVALID_ARGUMENT, "has 4 elements",
          kiln_host_buffer_slice(pinned, SIZE_MAX / 4 + 1, 1, &tail));
}

static void a_mapped_buffer_is_the_hosts_until_it_is_unmapped(const subject* on) {
    kiln_buffer buffer = INTS(1, 2, 3);
    kiln_buffer other = INTS(0, 0, 0);
    kiln_mapping mapping = NULL;
    void* data = NULL;
    size_t count = 0;
    OK(kiln_queue_map(on->queue, buffer, KILN_MAP_READ_WRITE, &mapping));
    OK(kiln_memory_get_data(mapping, KILN_INT32, &data));
    OK(kiln_memory_get_count(mapping, &count));
    CHECK(count == 3);
    ((int32_t*)data)[2] *= 10;
    FAILS(INVALID_ARGUMENT, "mapped", kiln_queue_copy(on->queue, buffer, other, NULL));
    OK(kiln_mapping_unmap(mapping));
    HOLDS(buffer, int32_t, 1, 2, 30);
    OK(kiln_release(mapping));

    OK(kiln_queue_map(on->queue, buffer, KILN_MAP_READ, &mapping));
    OK(kiln_release(mapping));
    HOLDS(buffer, int32_t, 1, 2, 30);
}

static void images_are_filled_and_sampled(const subject* on) {
    const float pixels[] = {10, 20, 30, 40, 50, 60, 70, 80};
    const kiln_image_info* info = NULL;
    kiln_image image = NULL;
    if (on->info->max_image_2d[0] == 0) {
        skip("the device has no images");
    }
    OK(kiln_image_create(on->queue, (const size_t[]){4, 2}, 2, KILN_CHANNELS_R,
                         KILN_CHANNEL_FLOAT32, &image));
    keep(image);
    OK(kiln_image_get_info(image, &info));
    CHECK(info->kind == KILN_IMAGE_2D && info->width == 4 && info->height == 2 && info->depth == 1);
    CHECK(info->channels == KILN_CHANNELS_R && info->channel_type == KILN_CHANNEL_FLOAT32 &&
          info->size_bytes == 32);
    OK(kiln_queue_upload(on->queue, KILN_FLOAT32, pixels, 8, image, NULL));
    FAILS(INVALID_ARGUMENT, "int",
          kiln_queue_upload(on->queue, KILN_INT32, pixels, 8, image, NULL));

    const struct {
        kiln_sampler sampler;
        float x;
        float wanted;
    } reads[] = {{KILN_SAMPLER_CLAMP_TO_EDGE, 9, 40},
                 {KILN_SAMPLER_CLAMP, 9, 0},
                 {KILN_SAMPLER_CLAMP_TO_EDGE | KILN_SAMPLER_LINEAR, 1, 15},
                 {KILN_SAMPLER_REPEAT | KILN_SAMPLER_NORMALIZED, 1.375f, 20}};
    kiln_buffer out = FLOATS(-1);
    for (size_t index = 0; index < COUNT(reads); ++index) {
        OK(kiln_queue_launch(on->queue, kernel_named(on, "sample"), ITEMS(1),
                             ARGUMENTS(kiln_arg_image(image),
                                       kiln_arg_sampler(reads[index].sampler),
                                       kiln_arg_float(reads[index].x), kiln_arg_buffer(out))));
        HOLDS(out, float, reads[index].wanted);
    }
    OK(kiln_queue_fill(
        on->queue, image, KILN_FLOAT32, pixels,
        &(const kiln_box){.width = 2, .height = 1, .depth = 1, .to = {.x = 1, .y = 1}}));
    HOLDS(image, float, 10, 20, 30, 40, 50, 10, 10, 80);

    OK(kiln_image_create_array(on->queue, (const size_t[]){2, 1}, 2, 3, KILN_CHANNELS_RGBA,
                               KILN_CHANNEL_UNORM8, &image));
    keep(image);
    OK(kiln_image_get_info(image, &info));
    CHECK(info->kind == KILN_IMAGE_2D_ARRAY && info->layers == 3 && info->size_bytes == 24);
    OK(kiln_image_from_buffer(on->queue, FLOATS(1, 2, 3, 4), KILN_CHANNELS_RGBA,
                              KILN_CHANNEL_FLOAT32, &image));
    keep(image);
    HOLDS(image, float, 1, 2, 3, 4);
}

const test memory_tests[] = {
    TEST(types_are_numbers_that_can_be_described, one_device),
    TEST(buffers_are_sliced_filled_copied_and_viewed, each_device),
    TEST(a_transfer_that_does_not_fit_changes_nothing, each_device),
    TEST(boxes_move_parts_of_a_volume, each_device),
    TEST(pinned_memory_is_copied_without_waiting, each_device),
    TEST(a_mapped_buffer_is_the_hosts_until_it_is_unmapped, each_device),
    TEST(images_are_filled_and_sampled, each_device),
    {0},
};
