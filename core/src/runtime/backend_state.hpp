#pragma once

#include "loader/plugin_host.hpp"
#include "runtime/runtime_device.hpp"

namespace kiln::detail {

/// One backend within one runtime. Its driver is not touched until `devices` or `absence` is
/// called.
class BackendState {
public:
    BackendState(RuntimeState& runtime, PluginHost& host) : runtime_(runtime), host_(host) {}

    const std::string& name() const noexcept { return host_.file().name; }
    /// Whether its plugin could be loaded. Only known after `devices`.
    bool is_loaded() const noexcept { return host_.file().plugin != nullptr; }

    std::span<const std::unique_ptr<RuntimeDevice>> devices();
    /// Why there are no devices, if there are none.
    std::optional<AbsentBackend> absence();

    void examine(plugin::Findings& findings);

    /// The compiler for a named target.
    TargetState& target(const std::string& name);

    /// Empties the memory cache of each device, without starting the driver.
    void forget_programs();

private:
    plugin::Backend& backend();
    void start();

    RuntimeState& runtime_;
    PluginHost& host_;
    std::mutex mutex_;
    PluginPtr<plugin::Backend> backend_;
    bool started_ = false;
    std::optional<AbsentBackend> absence_;
    std::vector<std::unique_ptr<RuntimeDevice>> devices_;
    std::map<std::string, TargetState> targets_;
};

} // namespace kiln::detail
