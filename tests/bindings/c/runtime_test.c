// Configurations, devices, logs and findings.
#include "harness.h"

#include <stdio.h>

static const kiln_setting* setting_named(kiln_config config, const char* key) {
    const kiln_settings* settings = NULL;
    OK(kiln_config_list_settings(config, &settings));
    keep(settings->owner);
    for (size_t index = 0; index < settings->count; ++index) {
        if (equals(settings->items[index]->key, key)) {
            return settings->items[index];
        }
    }
    check(0, "the key is listed", __FILE__, __LINE__);
    return NULL;
}

static void a_configuration_comes_from_a_file_text_or_calls(const subject* on) {
    const char json[] = "{\"device\": \"host\"}";
    kiln_config config = NULL;
    (void)on;
    write_file("settings.json", json, sizeof json - 1);
    OK(kiln_config_load("settings.json", &config));
    keep(config);
    CHECK(equals(setting_named(config, "device")->json, "\"host\""));
    CHECK(contains(setting_named(config, "device")->origin, "settings.json"));

    OK(kiln_config_parse("{\"search_paths\": [\"b\"]}", "/a", &config));
    keep(config);
    OK(kiln_config_add_search_path(config, "/c"));
    OK(kiln_config_add_include_root(config, "/d"));
#ifdef _WIN32
    CHECK(contains(setting_named(config, "search_paths")->json, ":\\\\a\\\\b\""));
#else
    CHECK(contains(setting_named(config, "search_paths")->json, "\"/a/b\""));
#endif
    CHECK(contains(setting_named(config, "search_paths")->json, "\"/c\""));
    CHECK(contains(setting_named(config, "include_roots")->json, "\"/d\""));

    FAILS(INVALID_CONFIG, "devise", kiln_config_parse("{\"devise\": 1}", NULL, &config));
    CHECK(config == NULL);
    FAILS(INVALID_CONFIG, "absent.json", kiln_config_load("absent.json", &config));
}

static void the_configuration_selects_the_default_device(const subject* on) {
    kiln_config config = NULL;
    kiln_runtime runtime = NULL;
    kiln_device device = NULL;
    const kiln_device_info* info = NULL;
    OK(kiln_config_defaults(&config));
    OK(kiln_config_set_device(config, on->info->selector));
    OK(kiln_runtime_create(config, &runtime));
    OK(kiln_runtime_get_device(runtime, NULL, &device));
    // The device keeps what it needs.
    OK(kiln_release(config));
    OK(kiln_release(runtime));
    keep(device);
    OK(kiln_device_get_info(device, &info));
    CHECK(info->struct_size == sizeof *info && equals(info->selector, on->info->selector));
    CHECK(contains(info->selector, info->backend) && info->name[0] != 0);
    CHECK(info->memory >= info->max_allocation && info->max_allocation > info->local_memory);
    CHECK(info->max_group_size > 1 && info->max_group_extent[2] > 0 && info->compute_units > 0);
    int lists_doubles = 0;
    for (size_t index = 0; index < info->feature_count; ++index) {
        lists_doubles |= equals(info->features[index], "cl_khr_fp64");
    }
    CHECK(info->feature_count > 0 && lists_doubles == info->doubles);
    CHECK(!equals(info->backend, "host") || info->type == KILN_DEVICE_CPU);
}

static void devices_are_counted_beyond_the_capacity(const subject* on) {
    size_t count = 0;
    kiln_device device = on->device;
    OK(kiln_runtime_get_devices(on->runtime, on->info->selector, NULL, 0, &count));
    CHECK(count == 1);
    OK(kiln_runtime_get_devices(on->runtime, "name=no such thing", &device, 1, &count));
    CHECK(count == 0 && device == NULL);
    FAILS(UNAVAILABLE, "no such thing",
          kiln_runtime_get_device(on->runtime, "name=no such thing", &device));
    CHECK(contains(kiln_version(), "."));
}

typedef struct log_counts {
    int destroyed;
    int details;
} log_counts;

static void note_message(void* user_data, kiln_log_level level, const char* message) {
    ((log_counts*)user_data)->details += level > KILN_LOG_WARNING && message[0] != 0;
}

static void the_log_goes_to_a_callback_whose_data_is_destroyed_once(const subject* on) {
    static log_counts counts;
    kiln_config config = NULL;
    kiln_runtime runtime = NULL;
    kiln_device device = NULL;
    OK(kiln_config_create(&config));
    OK(kiln_config_set_log(config, KILN_LOG_DEBUG, note_message, &counts, count_call));
    OK(kiln_runtime_create(config, &runtime));
    OK(kiln_release(config));
    OK(kiln_runtime_get_device(runtime, on->info->selector, &device));
    CHECK(counts.details > 0 && counts.destroyed == 0);
    OK(kiln_release(device));
    OK(kiln_release(runtime));
    CHECK(counts.destroyed == 1);
}

static void an_examination_names_what_is_there_and_what_is_absent(const subject* on) {
    kiln_config config = NULL;
    kiln_runtime runtime = NULL;
    const kiln_examination* examination = NULL;
    char json[100];
    snprintf(json, sizeof json, "{\"backends\": [\"%s\", \"imagined\"]}", on->info->backend);
    OK(kiln_config_parse(json, NULL, &config));
    OK(kiln_runtime_create(config, &runtime));
    OK(kiln_runtime_examine(runtime, &examination));
    OK(kiln_release(config));
    OK(kiln_release(runtime));
    keep(examination->owner);
    int has_plugin = 0;
    for (size_t index = 0; index < examination->finding_count; ++index) {
        const kiln_finding* const finding = examination->findings[index];
        has_plugin |= equals(finding->topic, "plugin") && finding->grade == KILN_GRADE_OK &&
                      contains(finding->subject, on->info->backend);
    }
    CHECK(has_plugin);
    int lacks_imagined = 0;
    for (size_t index = 0; index < examination->absent_backend_count; ++index) {
        const kiln_absent_backend* const absent = examination->absent_backends[index];
        lacks_imagined |= equals(absent->name, "imagined") && absent->status != KILN_OK &&
                          contains(absent->reason, "no plugin");
    }
    CHECK(lacks_imagined);
}

static void a_checked_run_gives_its_findings_as_data(const subject* on) {
    kiln_config config = NULL;
    kiln_program program = NULL;
    subject checked = {0};
    OK(kiln_config_create(&config));
    keep(config);
    OK(kiln_config_set_checks(config, KILN_CHECK_BOUNDS));
    OK(kiln_runtime_create(config, &checked.runtime));
    keep(checked.runtime);
    OK(kiln_runtime_get_device(checked.runtime, on->info->selector, &checked.device));
    keep(checked.device);
    OK(kiln_device_get_queue(checked.device, &checked.queue));
    keep(checked.queue);
    OK(kiln_device_build(
        checked.device,
        source_of("kernel void spill(global int* out) {\n    out[get_global_id(0)] = 1;\n}",
                  "spill.cl"),
        NULL, &program));
    keep(checked.program = program);
    OK(kiln_queue_launch(checked.queue, kernel_named(&checked, "spill"), ITEMS(6),
                         ARGUMENTS(kiln_arg_buffer(zeros(&checked, KILN_INT32, 4)))));

    FAILS(CHECK_FAILED, "out[4]", kiln_queue_finish(checked.queue));
    CHECK(kiln_last_error()->finding_count == 1);
    const kiln_check_finding* const finding = kiln_last_error()->findings[0];
    CHECK(finding->check == KILN_CHECK_BOUNDS && finding->index == 4 && finding->size == 4);
    CHECK(equals(finding->kernel, "spill") && equals(finding->variable, "out"));
    CHECK(equals(finding->file, "spill.cl") && finding->line == 2);
    CHECK(finding->has_work_item && finding->work_item[0] == 4 && finding->other_items == 1);
    CHECK(contains(finding->rendered, "spill.cl:2:") &&
          contains(finding->rendered, finding->message));
}

static void the_pool_keeps_a_released_buffer_until_it_is_trimmed(const subject* on) {
    const kiln_pool_stats* stats = NULL;
    kiln_buffer buffer = NULL;
    OK(kiln_device_set_pool_limit(on->device, 1 << 26));
    OK(kiln_buffer_create(on->queue, KILN_BYTES, 1 << 20, &buffer));
    OK(kiln_release(buffer));
    OK(kiln_queue_finish(on->queue));
    OK(kiln_device_get_pool_stats(on->device, &stats));
    keep(stats->owner);
    CHECK(stats->limit == 1 << 26 && stats->kept >= 1 << 20 && stats->misses > 0);
    OK(kiln_device_trim(on->device));
    OK(kiln_device_get_pool_stats(on->device, &stats));
    keep(stats->owner);
    CHECK(stats->kept == 0);
}

static void the_cache_is_counted_and_cleared(const subject* on) {
    const kiln_cache_stats* stats = NULL;
    OK(kiln_runtime_get_cache_stats(on->runtime, &stats));
    keep(stats->owner);
    CHECK(stats->programs > 0 && stats->bytes > stats->programs &&
          contains(stats->dir, "kiln-test-"));
    OK(kiln_runtime_clear_cache(on->runtime));
    OK(kiln_runtime_get_cache_stats(on->runtime, &stats));
    keep(stats->owner);
    CHECK(stats->programs == 0 && stats->max_size > 0);
}

const test runtime_tests[] = {
    TEST(a_configuration_comes_from_a_file_text_or_calls, one_device),
    TEST(the_configuration_selects_the_default_device, each_device),
    TEST(devices_are_counted_beyond_the_capacity, one_device),
    TEST(the_log_goes_to_a_callback_whose_data_is_destroyed_once, one_device),
    TEST(an_examination_names_what_is_there_and_what_is_absent, one_device),
    TEST(a_checked_run_gives_its_findings_as_data, each_device),
    TEST(the_pool_keeps_a_released_buffer_until_it_is_trimmed, each_device),
    TEST(the_cache_is_counted_and_cleared, one_device),
    {0},
};
