// The host backend's entry: its name and options, its one device, and its part of `kiln doctor`.
#include "host/compile/compiler.hpp"
#include "host/compile/system_compiler.hpp"
#include "host/device.hpp"

#include <kiln/plugin/plugin.hpp>

#include <fmt/core.h>

#include <limits>

namespace kiln::host {
namespace {

class Backend final : public plugin::Backend {
public:
    explicit Backend(const plugin::Host& core) : core_(core) {}

    plugin::Status
    find_devices(std::vector<std::unique_ptr<plugin::Device>>& devices) noexcept override {
        return plugin::guard([&] { devices.push_back(make_device(core_)); });
    }

    plugin::Status create_compiler(std::string_view target,
                                   std::unique_ptr<plugin::Compiler>& compiler) noexcept override {
        return plugin::guard([&] { compiler = make_compiler(core_, target); });
    }

    void examine(plugin::Findings& findings) noexcept override {
        const plugin::Status status = plugin::guard([&] {
            const Settings settings(core_);
            findings.add({.topic = "compiler",
                          .subject = "host",
                          .detail = fmt::format("{} compiles for {}, and {} threads run kernels",
                                                SystemCompiler(core_).path(),
                                                name_of(settings.instructions), settings.threads)});
        });
        if (!status.ok()) {
            const bool is_configured =
                status.failure().code != ErrorCode::unavailable || core_.option("compiler");
            findings.add({.grade = is_configured ? Grade::problem : Grade::note,
                          .topic = "compiler",
                          .subject = "host",
                          .detail = status.failure().message,
                          .fix = is_configured ? "correct 'options.host' in the configuration"
                                               : "install g++ or clang++; until then the host runs "
                                                 "only bundles made with '--target host'"});
        }
    }

private:
    const plugin::Host& core_;
};

class Plugin final : public plugin::Plugin {
public:
    void declare(plugin::Declaration& declaration) const noexcept override {
        using Kind = plugin::OptionRecord::Kind;
        declaration.set_name("host");
        declaration.offer_backend(std::numeric_limits<int>::min());
        declaration.add_option({.name = "compiler", .kind = Kind::text});
        declaration.add_option({.name = "threads", .kind = Kind::integer});
        declaration.add_option(
            {.name = "instructions", .kind = Kind::choice, .choices = instruction_names});
    }

    plugin::Status create_backend(plugin::Host& core,
                                  std::unique_ptr<plugin::Backend>& backend) noexcept override {
        return plugin::guard([&] { backend = std::make_unique<Backend>(core); });
    }
};

} // namespace
} // namespace kiln::host

KILN_PLUGIN(kiln::host::Plugin)
