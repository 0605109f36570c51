#pragma once

#include "runtime/device_state.hpp"

namespace kiln::detail {

struct EventState {
    std::shared_ptr<DeviceState> device;
    PluginPtr<plugin::Event> event;

    plugin::Event& backend() const {
        refuse_after_fork();
        return *event;
    }
};

} // namespace kiln::detail
