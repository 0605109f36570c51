#pragma once

#include "cache/digest.hpp"
#include "os/process_exit.hpp"

#include <kiln/plugin/compiler.hpp>

#include <string>

namespace kiln::detail {

class DeviceState;
class PluginHost;
class RuntimeState;

/// A backend's compiler for one target.
class TargetState {
public:
    /// `device` is null for a target that was named.
    TargetState(RuntimeState& runtime, const PluginHost& host, DeviceState* device,
                std::unique_ptr<plugin::Compiler> compiler);

    RuntimeState& runtime() const noexcept { return runtime_; }
    DeviceState* device() const noexcept { return device_; }
    plugin::Compiler& compiler() const noexcept { return *compiler_; }
    const std::string& backend() const noexcept { return backend_; }
    const std::string& name() const noexcept { return name_; }
    Language native_language() const noexcept { return native_language_; }
    /// Of the compiler, the driver, the target, and Kiln's own code.
    const Digest& identity() const noexcept { return identity_; }

private:
    RuntimeState& runtime_;
    DeviceState* device_;
    PluginPtr<plugin::Compiler> compiler_;
    std::string backend_;
    std::string name_;
    Language native_language_;
    Digest identity_;
};

} // namespace kiln::detail
