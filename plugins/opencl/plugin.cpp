#include "base/processes/environment.hpp"
#include "base/processes/signals.hpp"
#include "opencl/device.hpp"
#include "opencl/driver/registered_drivers.hpp"

#include <kiln/plugin/plugin.hpp>

#include <CL/cl_ext.h>
#include <fmt/format.h>

#include <mutex>

namespace kiln::opencl {
namespace {

/// Calls a clGet...IDs function. Its way of saying "none" is an empty list here, not a failure.
template <class Id, class Function, class... Arguments>
std::vector<Id> list(Function function, const char* call, cl_int none, Arguments... arguments) {
    cl_uint count = 0;
    const cl_int result = function(arguments..., 0, nullptr, &count);
    if (result == none || (result == CL_SUCCESS && count == 0)) {
        return {};
    }
    check(result, call);
    std::vector<Id> ids(count);
    check(function(arguments..., count, ids.data(), nullptr), call);
    return ids;
}

/// Khronos's loader, which NVIDIA ships, cuts OCL_ICD_FILENAMES at its first colon in the process's
/// own environment. Child processes would then see only the first driver.
std::vector<cl_platform_id> list_platforms() {
    const std::string variable = "OCL_ICD_FILENAMES";
    const std::optional<std::string> whole = base::environment(variable);
    auto platforms =
        list<cl_platform_id>(clGetPlatformIDs, "clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR);
    if (whole && base::environment(variable) != whole) {
        base::change_environment(variable, *whole);
    }
    return platforms;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
    return list<cl_device_id>(clGetDeviceIDs, "clGetDeviceIDs", CL_DEVICE_NOT_FOUND, platform,
                              cl_device_type{CL_DEVICE_TYPE_ALL});
}

void report_platform(cl_platform_id platform, plugin::Findings& findings) {
    const auto text = [&](cl_platform_info name) {
        return query<std::string>(clGetPlatformInfo, platform, name);
    };
    const bool is_empty = devices_of(platform).empty();
    findings.add(
        {.grade = is_empty ? Grade::note : Grade::ok,
         .topic = "driver",
         .subject = "opencl",
         .detail = text(CL_PLATFORM_NAME) + ", " + text(CL_PLATFORM_VERSION) +
                   (is_empty ? ", with no devices" : ""),
         .fix = is_empty
                    ? "if the machine has its hardware, check that you may open the device files"
                    : ""});
    for (cl_device_id id : devices_of(platform)) {
        if (const std::string objection = why_unusable(id); !objection.empty()) {
            findings.add({.grade = Grade::note,
                          .topic = "driver",
                          .subject = "opencl",
                          .detail = device_info<std::string>(id, CL_DEVICE_NAME) + ' ' + objection,
                          .fix = "to use that device, look for a newer driver"});
        }
    }
}

void report_broken_drivers(plugin::Findings& findings) {
    for (const RegisteredDriver& driver : try_registered_drivers()) {
        if (!driver.failure.empty()) {
            findings.add({.grade = Grade::problem,
                          .topic = "driver",
                          .subject = driver.named_in,
                          .detail = driver.failure,
                          .fix = "install that OpenCL driver, or remove its entry"});
        }
    }
}

/// Says why there are no devices. `failures` are those of the platforms.
[[noreturn]] void fail_without_devices(std::vector<std::string> failures, bool has_platforms) {
    const std::vector<RegisteredDriver> drivers = try_registered_drivers();
    for (const RegisteredDriver& driver : drivers) {
        if (!driver.failure.empty()) {
            failures.push_back(fmt::format("the driver in {} can't be loaded: {}", driver.named_in,
                                           driver.failure));
        }
    }
    if (!failures.empty()) {
        plugin::fail(ErrorCode::driver_failure, fmt::format("{}", fmt::join(failures, "; ")));
    }
    if (has_platforms) {
        plugin::fail(ErrorCode::unavailable, "its driver has no devices");
    }
    plugin::fail(ErrorCode::unavailable,
                 drivers.empty()
                     ? "no OpenCL driver is installed (pocl-opencl-icd runs on any CPU)"
                     : drivers.front().library + " is installed, but offers no platform");
}

class Backend final : public plugin::Backend {
public:
    explicit Backend(const plugin::Host& host) : host_(host) {}

    plugin::Status
    find_devices(std::vector<std::unique_ptr<plugin::Device>>& devices) noexcept override {
        return plugin::guard([&] {
            // While one thread starts PoCL, it tells all others that it has no devices.
            static std::mutex starting;
            const std::lock_guard lock(starting);
            // A driver built on LLVM would swallow SIGQUIT and SIGUSR1 from here on.
            const base::SavedSignals signals;
            platforms_ = list_platforms();
            std::vector<std::string> failures;
            for (cl_platform_id platform : platforms_) {
                add_devices(platform, devices, failures);
            }
            if (devices.empty()) {
                fail_without_devices(std::move(failures), !platforms_.empty());
            }
        });
    }

    void examine(plugin::Findings& findings) noexcept override {
        static_cast<void>(plugin::guard([&] { report_broken_drivers(findings); }));
        if (platforms_.empty()) {
            findings.add(
                {.grade = Grade::note,
                 .topic = "driver",
                 .subject = "opencl",
                 .detail = "the ICD loader found no driver that works",
                 .fix = "install your GPU's OpenCL driver, or pocl-opencl-icd for the CPU"});
        }
        for (cl_platform_id platform : platforms_) {
            const plugin::Status status =
                plugin::guard([&] { report_platform(platform, findings); });
            if (!status.ok()) {
                findings.add({.grade = Grade::problem,
                              .topic = "driver",
                              .subject = "opencl",
                              .detail = status.failure().message,
                              .fix = "install that driver again"});
            }
        }
    }

private:
    /// One broken platform must not hide the others.
    void add_devices(cl_platform_id platform, std::vector<std::unique_ptr<plugin::Device>>& devices,
                     std::vector<std::string>& failures) const {
        try {
            for (cl_device_id id : devices_of(platform)) {
                devices.push_back(std::make_unique<Device>(host_, id));
            }
        } catch (const plugin::Failure& failure) {
            host_.log(LogLevel::warning, "leaving out an OpenCL platform: " + failure.message);
            failures.push_back(failure.message);
        }
    }

    const plugin::Host& host_;
    std::vector<cl_platform_id> platforms_;
};

class Plugin final : public plugin::Plugin {
public:
    void declare(plugin::Declaration& declaration) const noexcept override {
        declaration.set_name("opencl");
        declaration.offer_backend(50);
    }

    plugin::Status create_backend(plugin::Host& host,
                                  std::unique_ptr<plugin::Backend>& backend) noexcept override {
        return plugin::guard([&] { backend = std::make_unique<Backend>(host); });
    }
};

} // namespace
} // namespace kiln::opencl

KILN_PLUGIN(kiln::opencl::Plugin)
