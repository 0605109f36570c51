// Sources, resolvers, options, reports, diagnostics, targets and bundles.
#include "harness.h"

static kiln_options new_options(const char* text) {
    kiln_options options = NULL;
    OK(kiln_options_create(text, &options));
    keep(options);
    return options;
}

/// Runs the kernel `k`, which takes a buffer of one `int`, and returns that buffer.
static kiln_buffer result_of(const subject* on, kiln_program program) {
    subject with_program = *on;
    with_program.program = program;
    kiln_buffer out = INTS(0);
    OK(kiln_queue_launch(on->queue, kernel_named(&with_program, "k"), ITEMS(1),
                         ARGUMENTS(kiln_arg_buffer(out))));
    return out;
}

typedef struct shelf {
    int destroyed;
    const char* header;
    kiln_lookup stale;
} shelf;

static kiln_status find_on_shelf(void* user_data, const char* name, kiln_lookup lookup) {
    shelf* const files = user_data;
    files->stale = lookup;
    if (equals(name, "locked.cl")) {
        return kiln_lookup_failed(lookup, "the shelf is locked");
    }
    if (equals(name, "odd.cl")) {
        return 55;
    }
    if (!equals(name, "base.h")) {
        return KILN_OK;
    }
    return kiln_lookup_set_location(lookup, "shelf:base.h", NULL) ||
           kiln_lookup_found(lookup, files->header, strlen(files->header));
}

static void linked_sources_are_built_with_a_resolver_and_macros(const subject* on) {
    static shelf files;
    const char caller[] = "int part(void);\nkernel void k(global int* out) { *out = part() + A + "
                          "TWICE(B) + (int)(C * 4) + ONE; }";
    const int64_t b = 10;
    const float c = 0.75f;
    kiln_resolver resolver = NULL;
    kiln_source parts[2] = {
        NULL, source_of("#include <base.h>\nint part(void) { return BASE; }", "part.cl")};
    kiln_source source = NULL;
    kiln_future future = NULL;
    kiln_program program = NULL;
    const kiln_build_report* report = NULL;
    int32_t changed = 1;

    files = (shelf){.header = "#define BASE 1000"};
    write_file("caller.cl", caller, sizeof caller - 1);
    kiln_options options = new_options("-D A=100");
    OK(kiln_resolver_create(find_on_shelf, &files, count_call, &resolver));
    OK(kiln_options_add_resolver(options, resolver));
    OK(kiln_release(resolver));
    OK(kiln_options_define(options, "TWICE(x)", "(2 * (x))"));
    OK(kiln_options_define(options, "ONE", NULL));
    OK(kiln_options_define_number(options, "B", KILN_INT64, &b));
    OK(kiln_options_define_number(options, "C", KILN_FLOAT32, &c));
    OK(kiln_source_from_file("caller.cl", &parts[0]));
    keep(parts[0]);
    OK(kiln_source_link(parts, 2, &source));
    keep(source);
    OK(kiln_device_build_async(on->device, source, options, &future));
    keep(future);
    OK(kiln_future_get_program(future, &program));
    keep(program);
    HOLDS(result_of(on, program), int32_t, 1124);

    OK(kiln_program_get_report(program, &report));
    CHECK(report->origin == KILN_ORIGIN_COMPILED && report->owner == NULL);
    CHECK(report->kernel_count == 1 && equals(report->kernels[0]->name, "k"));
    CHECK(equals(report->dependencies[report->dependency_count - 1], "shelf:base.h"));
    FAILS(INVALID_HANDLE, "released", kiln_lookup_found(files.stale, "", 0));

    OK(kiln_program_sources_changed(program, &changed));
    CHECK(!changed);
    OK(kiln_program_rebuild(program, &program));
    keep(program);
    OK(kiln_program_get_report(program, &report));
    CHECK(report->origin == KILN_ORIGIN_CACHE);
    files.header = "#define BASE 2000";
    OK(kiln_program_sources_changed(program, &changed));
    CHECK(changed && files.destroyed == 0);
}

static void a_resolver_can_refuse_and_is_destroyed_with_its_runtime(const subject* on) {
    static shelf files;
    kiln_runtime runtime = NULL;
    kiln_device device = NULL;
    kiln_resolver resolver = NULL;
    kiln_program program = NULL;
    OK(kiln_runtime_create(NULL, &runtime));
    OK(kiln_resolver_create(find_on_shelf, &files, count_call, &resolver));
    OK(kiln_runtime_add_resolver(runtime, resolver));
    OK(kiln_release(resolver));
    OK(kiln_runtime_get_device(runtime, on->info->selector, &device));
    FAILS(SOURCE_UNREADABLE, "the shelf is locked",
          kiln_device_build_file(device, "locked.cl", NULL, &program));
    FAILS(SOURCE_UNREADABLE, "a callback returned 55",
          kiln_device_build_file(device, "odd.cl", NULL, &program));
    FAILS(SOURCE_NOT_FOUND, "other.cl", kiln_device_build_file(device, "other.cl", NULL, &program));
    OK(kiln_release(device));
    CHECK(files.destroyed == 0);
    OK(kiln_release(runtime));
    CHECK(files.destroyed == 1);
}

static void a_compile_error_has_its_diagnostics(const subject* on) {
    const char header[] = "\nint wrong(void) { return missing; }\n";
    kiln_program program = on->program;
    kiln_resolver folder = NULL;
    kiln_options options = new_options(NULL);
    write_file("wrong.h", header, sizeof header - 1);
    OK(kiln_resolver_from_folder(".", &folder));
    keep(folder);
    OK(kiln_options_add_resolver(options, folder));
    kiln_source source = source_of("\n\n#include <wrong.h>\nkernel void k() {}", "main.cl");
    FAILS(COMPILE_FAILED, "missing", kiln_device_build(on->device, source, options, &program));

    const kiln_error* const error = kiln_last_error();
    CHECK(program == NULL && equals(error->function, "kiln_device_build"));
    CHECK(contains(error->log, "missing") && error->dependency_count == 1);
    CHECK(contains(error->dependencies[0], "wrong.h"));
    CHECK(error->diagnostic_count >= 1);
    const kiln_diagnostic* const first = error->diagnostics[0];
    CHECK(first->severity == KILN_SEVERITY_ERROR && contains(first->file, "wrong.h"));
    CHECK(first->line == 2 && first->column == 26 && contains(first->message, "missing"));
    CHECK(equals(first->source_line, "int wrong(void) { return missing; }") &&
          contains(first->rendered, "^"));
    CHECK(first->include_count == 1 && first->include_chain[0]->line == 3);
}

static void flags_and_include_roots_reach_the_compiler(const subject* on) {
    const char header[] =
        "#ifdef __FAST_RELAXED_MATH__\n#error it is fast\n#else\n#error it is exact\n#endif\n";
    kiln_program program = NULL;
    kiln_options options = new_options(NULL);
    kiln_source parts[] = {source_of("#include <speed.h>\n", NULL),
                           source_of("kernel void k() {}", NULL)};
    kiln_source source = NULL;
    write_file("speed.h", header, sizeof header - 1);
    OK(kiln_source_join(parts, 2, &source));
    keep(source);
    OK(kiln_options_add_include_root(options, "."));
    FAILS(COMPILE_FAILED, "error: it is exact",
          kiln_device_build(on->device, source, options, &program));
    OK(kiln_options_set_flag(options, KILN_BUILD_FAST_MATH, 1));
    FAILS(COMPILE_FAILED, "error: it is fast",
          kiln_device_build(on->device, source, options, &program));
    OK(kiln_options_add_raw(options, on->info->backend, "-Ielsewhere"));
    CHECK(kiln_device_build(on->device, source, options, &program) != KILN_OK &&
          contains(kiln_last_error_message(), "-Ielsewhere"));
    FAILS(INVALID_ARGUMENT, "-frobnicate", kiln_options_create("-frobnicate", &options));
}

static void a_kernel_tells_its_signature(const subject* on) {
    const kiln_kernel_info* info = NULL;
    kiln_kernel kernel = NULL;
    OK(kiln_kernel_get_info(kernel_named(on, "saxpy"), &info));
    CHECK(equals(info->signature->name, "saxpy") && info->signature->line == 2);
    CHECK(info->signature->parameter_count == 3 && info->max_group_size > 1);
    const kiln_parameter* const* const parameters = info->signature->parameters;
    CHECK(parameters[0]->kind == KILN_PARAMETER_VALUE && parameters[0]->element == KILN_FLOAT32);
    CHECK(equals(parameters[1]->name, "x") &&
          equals(parameters[1]->type_name, "global const float*"));
    CHECK(parameters[1]->kind == KILN_PARAMETER_BUFFER && parameters[1]->checked);
    CHECK(parameters[1]->read_only && !parameters[2]->read_only && parameters[2]->alignment == 4);
    OK(kiln_kernel_get_info(kernel_named(on, "turn"), &info));
    CHECK(info->signature->parameters[1]->element == KILN_VECTOR(KILN_FLOAT32, 2));
    FAILS(UNKNOWN_KERNEL, "saxpy", kiln_program_get_kernel(on->program, "saxby", &kernel));
}

static void cuda_cpp_has_templates_variables_and_shared_memory(const subject* on) {
    const kiln_build_report* report = NULL;
    kiln_buffer variable = NULL;
    subject cuda = *on;
    if (equals(on->info->backend, "opencl")) {
        skip("OpenCL takes no CUDA C++");
    }
    kiln_source source = source_of(
        "__device__ int base;\ntemplate <int N> __global__ void k(int* out) {\n    extern "
        "__shared__ int stage[];\n    stage[1] = base + N;\n    *out = stage[1];\n}",
        "k.cu");
    kiln_options options = new_options(NULL);
    OK(kiln_options_instantiate(options, "k<3>"));
    OK(kiln_device_build(on->device, source, options, &cuda.program));
    keep(cuda.program);
    OK(kiln_program_get_report(cuda.program, &report));
    CHECK(report->kernel_count == 1 && report->variable_count == 1);
    CHECK(equals(report->variables[0]->name, "base") &&
          report->variables[0]->element == KILN_INT32);
    OK(kiln_program_get_variable(cuda.program, "base", KILN_INT32, &variable));
    keep(variable);
    OK(kiln_queue_copy(on->queue, INTS(40), variable, NULL));
    kiln_buffer out = INTS(0);
    const kiln_range range = {.dimensions = 1, .global = {1}, .local = {1}, .shared_memory = 8};
    OK(kiln_queue_launch(on->queue, kernel_named(&cuda, "k<3>"), &range,
                         ARGUMENTS(kiln_arg_buffer(out))));
    HOLDS(out, int32_t, 43);
    FAILS(INVALID_ARGUMENT, "base",
          kiln_program_get_variable(cuda.program, "base", KILN_FLOAT32, &variable));
}

static void a_bundle_is_compiled_stored_and_loaded(const subject* on) {
    const char text[] = "kernel void k(global int* out) { *out = N; }";
    kiln_bundle_program recipe = {.options = new_options("-DN=77")};
    kiln_target target = NULL;
    kiln_bundle bundle = NULL;
    const kiln_bundle_info* info = NULL;
    const char* name = NULL;
    kiln_program program = NULL;
    kiln_runtime runtime = NULL;
    kiln_device device = NULL;
    const kiln_build_report* report = NULL;
    write_file("n.cl", text, sizeof text - 1);
    OK(kiln_source_from_file("n.cl", &recipe.source));
    keep(recipe.source);
    OK(kiln_device_get_target(on->device, &target));
    keep(target);
    OK(kiln_target_get_name(target, &name));
    OK(kiln_bundle_compile(&recipe, 1, &target, 1, KILN_BUNDLE_WITH_SOURCES, &bundle));
    keep(bundle);
    OK(kiln_bundle_get_info(bundle, &info));
    CHECK(info->item_count >= 1 && info->items[0]->has_sources);
    CHECK(equals(info->items[0]->program, "n.cl"));
    CHECK(contains(name, on->info->backend) && contains(info->items[0]->target, on->info->backend));
    CHECK(contains(info->items[0]->options, "N=77"));

    write_file("n.kilnbundle", info->bytes, info->size);
    OK(kiln_bundle_read("n.kilnbundle", &bundle));
    keep(bundle);
    OK(kiln_device_load(on->device, bundle, &program));
    keep(program);
    HOLDS(result_of(on, program), int32_t, 77);

    FAILS(BUNDLE_DAMAGED, "", kiln_bundle_from_bytes(info->bytes, info->size - 1, &bundle));
    OK(kiln_bundle_from_bytes(info->bytes, info->size, &bundle));
    keep(bundle);
    OK(kiln_bundle_join(&(kiln_bundle){bundle}, 1, &bundle));
    keep(bundle);
    OK(kiln_runtime_create(NULL, &runtime));
    keep(runtime);
    OK(kiln_runtime_add_bundle(runtime, bundle));
    OK(kiln_runtime_get_device(runtime, on->info->selector, &device));
    keep(device);
    OK(kiln_device_build(device, recipe.source, recipe.options, &program));
    keep(program);
    OK(kiln_program_get_report(program, &report));
    CHECK(report->origin == KILN_ORIGIN_BUNDLE);
}

static void a_target_compiles_and_emits_with_no_device(const subject* on) {
    kiln_source source = source_of(
        "#warning mind the gap\nkernel void lonely(global int* out) { *out = 12345; }", NULL);
    kiln_target target = NULL;
    const kiln_text* text = NULL;
    const kiln_build_report* report = NULL;
    OK(kiln_runtime_get_target(on->runtime, "host", &target));
    keep(target);
    OK(kiln_target_compile(target, source, NULL, &report));
    keep(report->owner);
    CHECK(report->kernel_count == 1 && equals(report->kernels[0]->name, "lonely"));
    CHECK(report->diagnostic_count >= 1 &&
          report->diagnostics[0]->severity == KILN_SEVERITY_WARNING);
    CHECK(contains(report->diagnostics[0]->message, "mind the gap") &&
          report->source_digest[0] != 0);
    OK(kiln_target_emit(target, "source", source, NULL, &text));
    keep(text->owner);
    CHECK(contains(text->data, "12345") && text->size == strlen(text->data));
}

const test build_tests[] = {
    TEST(linked_sources_are_built_with_a_resolver_and_macros, each_device),
    TEST(a_resolver_can_refuse_and_is_destroyed_with_its_runtime, one_device),
    TEST(a_compile_error_has_its_diagnostics, each_device),
    TEST(flags_and_include_roots_reach_the_compiler, one_device),
    TEST(a_kernel_tells_its_signature, each_device),
    TEST(cuda_cpp_has_templates_variables_and_shared_memory, each_device),
    TEST(a_bundle_is_compiled_stored_and_loaded, each_device),
    TEST(a_target_compiles_and_emits_with_no_device, one_device),
    {0},
};
