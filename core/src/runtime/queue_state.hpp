#pragma once

#include "runtime/device_state.hpp"

namespace kiln::detail {

class QueueState {
public:
    /// `keep_alive` is null for the device's own queue, which the device holds.
    QueueState(DeviceState& device, std::shared_ptr<DeviceState> keep_alive);
    QueueState(const QueueState&) = delete;
    QueueState& operator=(const QueueState&) = delete;
    /// Waits for the queued work, so that none is left running when a driver shuts down.
    ~QueueState();

    DeviceState& device() const noexcept { return device_; }
    plugin::Queue& backend() const noexcept { return *queue_; }

private:
    void drain() const noexcept;

    std::shared_ptr<DeviceState> keep_alive_;
    DeviceState& device_;
    PluginPtr<plugin::Queue> queue_;
    ExitAction at_exit_;
};

} // namespace kiln::detail
