// usage: kiln-c-tests [PART OF A NAME]
#include "harness.h"
#include "test_kernels.h"
#include "tested_devices.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

enum outcome { passed, failed, skipped };

static struct {
    jmp_buf end;
    const char* name;
    const char* device;
    size_t checks;
    kiln_handle kept[256];
    size_t kept_count;
} running; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void check(int holds, const char* what, const char* file, int line) {
    ++running.checks;
    if (!holds) {
        printf("FAILED: %s on %s\n  %s:%d: %s\n", running.name, running.device, file, line, what);
        longjmp(running.end, failed);
    }
}

void check_status(kiln_status got, kiln_status wanted, const char* words, const char* what,
                  const char* file, int line) {
    const kiln_error* const error = kiln_last_error();
    const int holds = got == wanted &&
                      (got == KILN_OK || (error->status == got && contains(error->message, words)));
    if (!holds) {
        printf("status %d: %s\n", got, got != KILN_OK ? error->message : "");
    }
    check(holds, what, file, line);
}

void check_bytes(const subject* on, kiln_handle memory, const void* wanted, size_t size,
                 const char* what, const char* file, int line) {
    unsigned char got[1024];
    check(size <= sizeof got, what, file, line);
    check_status(kiln_queue_download(on->queue, memory, KILN_BYTES, got, size, NULL), KILN_OK, "",
                 what, file, line);
    check(memcmp(got, wanted, size) == 0, what, file, line);
}

void skip(const char* reason) {
    printf("SKIPPED: %s on %s: %s\n", running.name, running.device, reason);
    longjmp(running.end, skipped);
}

void keep(kiln_handle handle) {
    CHECK(handle != NULL && running.kept_count < COUNT(running.kept));
    running.kept[running.kept_count++] = handle;
}

kiln_buffer buffer_of(const subject* on, kiln_type element, const void* data, size_t count) {
    kiln_buffer buffer = NULL;
    OK(kiln_buffer_create_from(on->queue, element, data, count, &buffer));
    keep(buffer);
    return buffer;
}

kiln_buffer zeros(const subject* on, kiln_type element, size_t count) {
    static const unsigned char bytes[1024] = {0};
    return buffer_of(on, element, bytes, count);
}

kiln_kernel kernel_named(const subject* on, const char* name) {
    kiln_kernel kernel = NULL;
    OK(kiln_program_get_kernel(on->program, name, &kernel));
    keep(kernel);
    return kernel;
}

kiln_source source_of(const char* text, const char* name) {
    kiln_source source = NULL;
    OK(kiln_source_from_text(text, name, &source));
    keep(source);
    return source;
}

void write_file(const char* name, const void* data, size_t size) {
    FILE* const file = fopen(name, "wb");
    CHECK(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

int contains(const char* text, const char* part) { return strstr(text, part) != NULL; }

int equals(const char* left, const char* right) { return strcmp(left, right) == 0; }

void count_call(void* user_data) { ++*(int*)user_data; }

static enum outcome run_body(const test* it, const subject* on, size_t handles_before) {
    switch (setjmp(running.end)) {
    case passed:
        it->run(on);
        CHECK(running.checks > 0);
        CHECK(kiln_handle_count() == handles_before + running.kept_count);
        return passed;
    case skipped:
        return skipped;
    default:
        return failed;
    }
}

static enum outcome run_test(const test* it, const subject* on) {
    running.name = it->name;
    running.device = on->info->selector;
    running.checks = 0;
    const enum outcome outcome = run_body(it, on, kiln_handle_count());
    while (running.kept_count > 0) {
        kiln_release(running.kept[--running.kept_count]);
    }
    return outcome;
}

int main(int argc, char** argv) {
    const test* const lists[] = {runtime_tests, build_tests,  memory_tests,
                                 launch_tests,  misuse_tests, algorithm_tests};
    int outcomes[3] = {0};
    size_t checks = 0;
    kiln_device devices[64];
    subject on = {0};

    enter_test_folder();
    if (kiln_runtime_create(NULL, &on.runtime)) {
        printf("FAILED: %s\n", kiln_last_error_message());
        return 1;
    }
    const size_t device_count = get_tested_devices(on.runtime, devices, COUNT(devices));
    for (size_t index = 0; index < device_count; ++index) {
        on.device = devices[index];
        if (kiln_device_get_info(on.device, &on.info) ||
            kiln_device_get_queue(on.device, &on.queue) ||
            kiln_device_build_text(on.device, test_kernels(), NULL, &on.program)) {
            printf("FAILED: %s\n", kiln_last_error_message());
            return 1;
        }
        printf("%s: %s\n", on.info->selector, on.info->name);
        for (size_t list = 0; list < COUNT(lists); ++list) {
            for (const test* it = lists[list]; it->name != NULL; ++it) {
                if ((index == device_count - 1 || it->reach == each_device) &&
                    (argc < 2 || contains(it->name, argv[1]))) {
                    ++outcomes[run_test(it, &on)];
                    checks += running.checks;
                    fflush(stdout);
                }
            }
        }
        kiln_release(on.device);
        kiln_release(on.queue);
        kiln_release(on.program);
    }
    kiln_release(on.runtime);
    printf("%d passed with %zu checks, %d failed, %d skipped\n", outcomes[passed], checks,
           outcomes[failed], outcomes[skipped]);
    if (outcomes[failed] == 0 && outcomes[passed] == 0) {
        return outcomes[skipped] > 0 ? 77 : 1;
    }
    return outcomes[failed] > 0;
}
