#include <kiln/c/devices.h>

#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"

#include <algorithm>

namespace kiln::c {

static_assert(static_cast<int>(DeviceType::accelerator) == KILN_DEVICE_ACCELERATOR);

static const kiln_device_info* describe(Description& description, const Device& device) {
    const DeviceInfo& info = device.info();
    auto& made = description.make<kiln_device_info>();
    made.selector = description.text(info.selector);
    made.backend = description.text(info.backend);
    made.name = description.text(info.name);
    made.vendor = description.text(info.vendor);
    made.driver = description.text(info.driver);
    made.uuid = description.text(info.uuid);
    description.list(info.features, made.features, made.feature_count);
    made.type = static_cast<kiln_device_type>(info.type);

    const DeviceLimits& limits = info.limits;
    made.memory = limits.memory;
    made.max_allocation = limits.max_allocation;
    made.local_memory = limits.local_memory;
    made.constant_memory = limits.constant_memory;
    made.compute_units = limits.compute_units;
    made.max_group_size = limits.max_group_size;
    std::ranges::copy(limits.max_group_extent, made.max_group_extent);
    made.slice_alignment = limits.slice_alignment;
    std::ranges::copy(limits.max_image_2d, made.max_image_2d);
    std::ranges::copy(limits.max_image_3d, made.max_image_3d);
    made.doubles = limits.doubles;
    made.shares_host_memory = limits.shares_host_memory;
    return &made;
}

} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_device_get_info(kiln_device device, const kiln_device_info** info) {
    return guarded(__func__, [&] {
        output(info, "info");
        *info = use(device, "device").described();
    });
}

kiln_status kiln_device_get_queue(kiln_device device, kiln_queue* queue) {
    return guarded(__func__, [&] {
        output(queue, "queue");
        *queue = make<kiln_queue>(use(device, "device")->queue());
    });
}

kiln_status kiln_device_create_queue(kiln_device device, kiln_queue* queue) {
    return guarded(__func__, [&] {
        output(queue, "queue");
        *queue = make<kiln_queue>(use(device, "device")->create_queue());
    });
}

kiln_status kiln_device_get_target(kiln_device device, kiln_target* target) {
    return guarded(__func__, [&] {
        output(target, "target");
        *target = make<kiln_target>(use(device, "device")->target());
    });
}

kiln_status kiln_device_get_pool_stats(kiln_device device, const kiln_pool_stats** stats) {
    return guarded(__func__, [&] {
        output(stats, "stats");
        const kiln::PoolStats now = use(device, "device")->pool_stats();
        *stats = make_owned([&](Description& description) -> auto& {
            auto& made = description.make<kiln_pool_stats>();
            made.in_use = now.in_use;
            made.kept = now.kept;
            made.limit = now.limit;
            made.hits = now.hits;
            made.misses = now.misses;
            return made;
        });
    });
}

kiln_status kiln_device_set_pool_limit(kiln_device device, size_t bytes) {
    return guarded(__func__, [&] { use(device, "device")->set_pool_limit(bytes); });
}

kiln_status kiln_device_trim(kiln_device device) {
    return guarded(__func__, [&] { use(device, "device")->trim(); });
}
