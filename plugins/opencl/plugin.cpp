// The OpenCL backend's entry: its name, and the list of its devices.
#include "base/processes/signals.hpp"
#include "opencl/device.hpp"
#include "opencl/driver/platforms.hpp"
#include "opencl/driver/registered_drivers.hpp"
#include "opencl/examination.hpp"

#include <kiln/plugin/plugin.hpp>

#include <fmt/format.h>

#include <mutex>

namespace kiln::opencl {
namespace {

/// Says why there are no devices. `failures` are those of the platforms.
[[noreturn]] void fail_without_devices(std::vector<std::string> failures,
                                       std::span<const cl_platform_id> platforms) {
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
    if (!platforms.empty()) {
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
                fail_without_devices(std::move(failures), platforms_);
            }
        });
    }

    void examine(plugin::Findings& findings) noexcept override {
        examine_installation(platforms_, findings);
    }

private:
    /// One broken platform must not hide the others.
    void add_devices(cl_platform_id platform, std::vector<std::unique_ptr<plugin::Device>>& devices,
                     std::vector<std::string>& failures) const {
        try {
            for (cl_device_id id : devices_of(platform)) {
                devices.push_back(std::make_unique<Device>(host_, id, devices.size()));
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
        declaration.add_option({.name = "workers", .kind = plugin::OptionRecord::Kind::integer});
    }

    plugin::Status create_backend(plugin::Host& host,
                                  std::unique_ptr<plugin::Backend>& backend) noexcept override {
        return plugin::guard([&] { backend = std::make_unique<Backend>(host); });
    }
};

} // namespace
} // namespace kiln::opencl

KILN_PLUGIN(kiln::opencl::Plugin)
