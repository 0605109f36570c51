#include <kiln/c/runtime.h>

#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"

#include <algorithm>

namespace kiln::c {

static_assert(static_cast<int>(Grade::problem) == KILN_GRADE_PROBLEM);

static const kiln_finding* describe(Description& description, const Finding& finding) {
    auto& made = description.make<kiln_finding>();
    made.topic = description.text(finding.topic);
    made.subject = description.text(finding.subject);
    made.detail = description.text(finding.detail);
    made.fix = description.text(finding.fix);
    made.grade = static_cast<kiln_grade>(finding.grade);
    return &made;
}

static const kiln_absent_backend* describe(Description& description, const AbsentBackend& backend) {
    auto& made = description.make<kiln_absent_backend>();
    made.name = description.text(backend.name);
    made.file = description.text(text_of(backend.file));
    made.reason = description.text(backend.reason);
    made.status = status_of(backend.code);
    return &made;
}

} // namespace kiln::c

using namespace kiln::c;

const char* kiln_version() { return kiln::version(); }

kiln_status kiln_runtime_create(kiln_config config, kiln_runtime* runtime) {
    return guarded(__func__, [&] {
        output(runtime, "runtime");
        *runtime =
            make<kiln_runtime>(config != nullptr ? use(config, "config")->copy() : kiln::Config());
    });
}

kiln_status kiln_runtime_get_device(kiln_runtime runtime, const char* selector,
                                    kiln_device* device) {
    return guarded(__func__, [&] {
        output(device, "device");
        const Use used = use(runtime, "runtime");
        *device = make<kiln_device>(selector != nullptr ? used->device(selector) : used->device());
    });
}

kiln_status kiln_runtime_get_devices(kiln_runtime runtime, const char* selector,
                                     kiln_device* devices, size_t capacity, size_t* count) {
    return guarded(__func__, [&] {
        output(count, "count");
        const std::span handles = list_of(devices, capacity, "devices");
        std::ranges::fill(handles, nullptr);
        const auto found = use(runtime, "runtime")->devices(selector != nullptr ? selector : "");
        for (std::size_t index = 0; index < std::min(found.size(), capacity); ++index) {
            handles[index] = make<kiln_device>(found[index]);
        }
        *count = found.size();
    });
}

kiln_status kiln_runtime_get_target(kiln_runtime runtime, const char* name, kiln_target* target) {
    return guarded(__func__, [&] {
        output(target, "target");
        *target = make<kiln_target>(use(runtime, "runtime")->target(text_of(name, "name")));
    });
}

kiln_status kiln_runtime_add_resolver(kiln_runtime runtime, kiln_resolver resolver) {
    return guarded(__func__,
                   [&] { use(runtime, "runtime")->add_resolver(*use(resolver, "resolver")); });
}

kiln_status kiln_runtime_add_bundle(kiln_runtime runtime, kiln_bundle bundle) {
    return guarded(__func__, [&] { use(runtime, "runtime")->add_bundle(*use(bundle, "bundle")); });
}

kiln_status kiln_runtime_examine(kiln_runtime runtime, const kiln_examination** examination) {
    return guarded(__func__, [&] {
        output(examination, "examination");
        const Use used = use(runtime, "runtime");
        *examination = make_owned([&](Description& description) -> auto& {
            auto& made = description.make<kiln_examination>();
            description.list(used->examine(), made.findings, made.finding_count);
            description.list(used->absent_backends(), made.absent_backends,
                             made.absent_backend_count);
            return made;
        });
    });
}

kiln_status kiln_runtime_get_cache_stats(kiln_runtime runtime, const kiln_cache_stats** stats) {
    return guarded(__func__, [&] {
        output(stats, "stats");
        const kiln::CacheStats now = use(runtime, "runtime")->cache_stats();
        *stats = make_owned([&](Description& description) -> auto& {
            auto& made = description.make<kiln_cache_stats>();
            made.dir = description.text(text_of(now.dir));
            made.programs = now.programs;
            made.bytes = now.bytes;
            made.max_size = now.max_size;
            return made;
        });
    });
}

kiln_status kiln_runtime_clear_cache(kiln_runtime runtime) {
    return guarded(__func__, [&] { use(runtime, "runtime")->clear_cache(); });
}
