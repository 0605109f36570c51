#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"

#include <kiln/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kiln::cli {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const DeviceInfo& info, bool is_default) {
    const DeviceLimits& limits = info.limits;
    Json json;
    json["selector"] = info.selector;
    json["backend"] = info.backend;
    json["name"] = info.name;
    json["type"] = to_string(info.type);
    json["default"] = is_default;
    json["vendor"] = info.vendor;
    json["driver"] = info.driver;
    json["uuid"] = info.uuid;
    json["features"] = info.features;
    Json& own = json["limits"];
    own["memory"] = limits.memory;
    own["max_allocation"] = limits.max_allocation;
    own["local_memory"] = limits.local_memory;
    own["constant_memory"] = limits.constant_memory;
    own["compute_units"] = limits.compute_units;
    own["max_group_size"] = limits.max_group_size;
    own["max_group_extent"] = limits.max_group_extent;
    own["slice_alignment"] = limits.slice_alignment;
    own["doubles"] = limits.doubles;
    own["max_image_2d"] = limits.max_image_2d;
    own["max_image_3d"] = limits.max_image_3d;
    own["shares_host_memory"] = limits.shares_host_memory;
    return json;
}

/// Null if there is none. A listing is most needed when something is wrong, so this prints the
/// error and goes on.
Device default_device(const Runtime& runtime, bool any_devices) {
    try {
        return any_devices ? runtime.device() : Device();
    } catch (const DeviceError& error) {
        print_error(error);
        return {};
    }
}

} // namespace

int list_devices(const Runtime& runtime, const Options& options) {
    const std::vector<Device> devices = runtime.devices(options.device.value_or(""));
    const Device chosen =
        options.device ? runtime.device() : default_device(runtime, !devices.empty());
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows{{"SELECTOR", "TYPE", "MEMORY", "NAME"}};
    for (const Device& device : devices) {
        list.push_back(to_json(device.info(), device == chosen));
        rows.push_back({device.selector(), to_string(device.type()),
                        readable_size(device.limits().memory),
                        device.name() + (device == chosen ? " (default)" : "")});
    }
    if (options.json) {
        print_json(list);
    } else if (devices.empty()) {
        fmt::print("There are no devices.\n");
    } else {
        print_table(rows);
    }
    for (const AbsentBackend& absent :
         options.device ? std::vector<AbsentBackend>() : runtime.absent_backends()) {
        const bool adds_file = absent.code == ErrorCode::plugin_failure &&
                               absent.reason.find(absent.file.string()) == std::string::npos;
        fmt::print(options.json ? stderr : stdout, "absent: {}: {}{}\n", absent.name, absent.reason,
                   adds_file ? " (" + absent.file.string() + ")" : "");
    }
    return exit_done;
}

} // namespace kiln::cli
