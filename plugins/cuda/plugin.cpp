// The CUDA backend's entry: its name and options, and the list of its devices.
#include "cuda/compile/compiler.hpp"
#include "cuda/device.hpp"
#include "cuda/examination.hpp"

#include <kiln/plugin/plugin.hpp>

namespace kiln::cuda {
namespace {

class Backend final : public plugin::Backend {
public:
    explicit Backend(const plugin::Host& host) : host_(host) {}

    plugin::Status
    find_devices(std::vector<std::unique_ptr<plugin::Device>>& devices) noexcept override {
        return plugin::guard([&] {
            const Driver& driver = Driver::get();
            int count = 0;
            driver.check(driver.device_get_count(&count), "cuDeviceGetCount");
            for (int ordinal = 0; ordinal < count; ++ordinal) {
                auto device = std::make_unique<Device>(host_, driver, ordinal);
                first_architecture_ = first_architecture_.value_or(device->architecture());
                devices.push_back(std::move(device));
            }
        });
    }

    plugin::Status create_compiler(std::string_view target,
                                   std::unique_ptr<plugin::Compiler>& compiler) noexcept override {
        return plugin::guard([&] { compiler = make_compiler(host_, target); });
    }

    void examine(plugin::Findings& findings) noexcept override {
        static_cast<void>(
            plugin::guard([&] { examine_installation(host_, first_architecture_, findings); }));
    }

private:
    const plugin::Host& host_;
    std::optional<int> first_architecture_;
};

class Plugin final : public plugin::Plugin {
public:
    void declare(plugin::Declaration& declaration) const noexcept override {
        using Kind = plugin::OptionRecord::Kind;
        constexpr std::array<std::string_view, 2> compilers{"nvrtc", "nvcc"};
        declaration.set_name("cuda");
        declaration.offer_backend(100);
        declaration.add_option({.name = "toolkit", .kind = Kind::path});
        declaration.add_option({.name = "compiler", .kind = Kind::choice, .choices = compilers});
        declaration.add_option({.name = "nvcc_timeout_ms", .kind = Kind::integer});
    }

    plugin::Status create_backend(plugin::Host& host,
                                  std::unique_ptr<plugin::Backend>& backend) noexcept override {
        return plugin::guard([&] { backend = std::make_unique<Backend>(host); });
    }
};

} // namespace
} // namespace kiln::cuda

KILN_PLUGIN(kiln::cuda::Plugin)
