#include "runtime/runtime_device.hpp"

#include "runtime/runtime_state.hpp"

namespace kiln::detail {

RuntimeDevice::RuntimeDevice(RuntimeState& runtime, const PluginHost& plugin, std::size_t index,
                             std::unique_ptr<plugin::Device> device,
                             const plugin::DeviceRecord& record)
    : DeviceState({.owner = runtime.weak_from_this(),
                   .logger = runtime.logger(),
                   .trace = runtime.build_context().trace,
                   .pool = runtime.config().pool,
                   .checks = runtime.config().check,
                   .backend = plugin.file().name,
                   .index = index},
                  std::move(device), record),
      runtime_(runtime), builder_(*this, plugin, runtime.build_context(), runtime.bundles()),
      kept_(info().limits.memory / 16) {}

std::optional<std::string> RuntimeDevice::why_no_compiler() {
    try {
        builder_.target();
        return std::nullopt;
    } catch (const ConfigError&) {
        // What the user configured is never passed over for another device.
        throw;
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace kiln::detail
