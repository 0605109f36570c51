#include "tested_devices.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NOLINTBEGIN(concurrency-mt-unsafe): no test has started yet, or all have ended

static void give_up(const char* reason, const char* detail) {
    printf("FAILED: %s%s\n", reason, detail);
    exit(1);
}

#ifdef _WIN32
static int setenv(const char* name, const char* value, int replaces) {
    (void)replaces;
    return _putenv_s(name, value);
}
static int unsetenv(const char* name) { return _putenv_s(name, ""); }
static char* mkdtemp(char* pattern) {
    return _mktemp(pattern) != NULL && mkdir(pattern) == 0 ? pattern : NULL;
}
#define TEMPORARY_VARIABLE "TMP"
#define FOLDER_VARIABLES "APPDATA", "LOCALAPPDATA"
#else
#define TEMPORARY_VARIABLE "TMPDIR"
#define FOLDER_VARIABLES "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "POCL_CACHE_DIR"
#endif

static char* test_folder(void) {
    static char path[4096];
    return path;
}

static int remove_entry(const char* path, const struct stat* status, int kind, struct FTW* walk) {
    (void)status, (void)kind, (void)walk;
    return rmdir(path) == 0 ? 0 : remove(path);
}

static void remove_test_folder(void) {
    nftw(test_folder(), remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void enter_test_folder(void) {
    static const char* const settings[] = {"KILN_CONFIG", "KILN_DEVICE",    "KILN_PLUGIN_PATH",
                                           "KILN_LOG",    "KILN_CACHE_DIR", "KILN_TRACE",
                                           "KILN_CHECK"};
    static const char* const folders[] = {FOLDER_VARIABLES, "CUDA_CACHE_PATH"};
    const char* const parent = getenv(TEMPORARY_VARIABLE);
    snprintf(test_folder(), 4096, "%s/kiln-test-XXXXXX", parent != NULL ? parent : "/tmp");
    if (mkdtemp(test_folder()) == NULL || chdir(test_folder()) != 0) {
        give_up("can't make the folder ", test_folder());
    }
    atexit(remove_test_folder);
    for (size_t index = 0; index < sizeof settings / sizeof *settings; ++index) {
        unsetenv(settings[index]);
    }
    for (size_t index = 0; index < sizeof folders / sizeof *folders; ++index) {
        setenv(folders[index], test_folder(), 1);
    }
}

static int is_among(kiln_device device, const kiln_device* devices, size_t count) {
    const kiln_device_info* wanted = NULL;
    const kiln_device_info* other = NULL;
    for (size_t index = 0; index < count; ++index) {
        if (kiln_device_get_info(device, &wanted) || kiln_device_get_info(devices[index], &other)) {
            give_up("", kiln_last_error_message());
        }
        if (strcmp(wanted->selector, other->selector) == 0) {
            return 1;
        }
    }
    return 0;
}

static size_t get_devices(kiln_runtime runtime, const char* selector, kiln_device* devices,
                          size_t capacity) {
    size_t count = 0;
    if (kiln_runtime_get_devices(runtime, selector, devices, capacity, &count)) {
        give_up("", kiln_last_error_message());
    }
    if (count > capacity) {
        give_up("there are too many devices; ", "set KILN_TEST_DEVICE");
    }
    return count;
}

size_t get_tested_devices(kiln_runtime runtime, kiln_device* devices, size_t capacity) {
    const size_t count = get_devices(runtime, getenv("KILN_TEST_DEVICE"), devices, capacity);
    const char* const required = getenv("KILN_TEST_REQUIRE");
    if (required != NULL) {
        kiln_device matches[64];
        int is_met = 0;
        for (size_t left = get_devices(runtime, required, matches, 64); left > 0; --left) {
            is_met |= is_among(matches[left - 1], devices, count);
            kiln_release(matches[left - 1]);
        }
        if (!is_met) {
            give_up("no tested device matches KILN_TEST_REQUIRE=", required);
        }
    }
    if (count == 0) {
        give_up("there is no device to test on", "");
    }
    return count;
}

// NOLINTEND(concurrency-mt-unsafe)
