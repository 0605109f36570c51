#pragma once

#include "device/device_state.hpp"

namespace kiln::detail {

/// What a kiln::Event refers to.
struct EventState {
    std::shared_ptr<DeviceState> device;
    PluginPtr<plugin::Event> event;
    /// Empty unless this is a checked run.
    Clock clock{};

    plugin::Event& backend() const {
        refuse_after_fork();
        return *event;
    }
};

} // namespace kiln::detail
