#pragma once

#include "base/bytes/digest.hpp"
#include "compile/attempt.hpp"

#include <string>

namespace kiln::detail {

class DeviceState;
class PluginHost;
class RuntimeState;
struct PluginFile;

namespace worker {
class Workers;
}

/// Of the compiler, the driver, the target, and Kiln's own code.
base::Digest compiler_identity(const PluginFile& plugin, const plugin::CompilerInfo& info);

/// A backend's compiler for one target.
class TargetState {
public:
    /// `device` is null for a target that was named.
    TargetState(RuntimeState& runtime, const PluginHost& host, DeviceState* device,
                std::unique_ptr<plugin::Compiler> compiler);
    TargetState(const TargetState&) = delete;
    TargetState& operator=(const TargetState&) = delete;
    ~TargetState();

    RuntimeState& runtime() const noexcept { return runtime_; }
    DeviceState* device() const noexcept { return device_; }
    plugin::Compiler& compiler() const noexcept { return *compiler_; }
    const std::string& backend() const noexcept { return backend_; }
    const std::string& name() const noexcept { return name_; }
    Language native_language() const noexcept { return native_language_; }
    const base::Digest& identity() const noexcept { return identity_; }

    /// Runs the compiler once; with `in_worker` in another process, if it can.
    Attempt run(const plugin::CompileRequest& request, bool in_worker) const;

private:
    RuntimeState& runtime_;
    DeviceState* device_;
    PluginPtr<plugin::Compiler> compiler_;
    std::string backend_;
    std::string name_;
    Language native_language_;
    base::Digest identity_;
    std::unique_ptr<worker::Workers> workers_;
};

} // namespace kiln::detail
