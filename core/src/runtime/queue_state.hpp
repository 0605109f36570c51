#pragma once

#include "runtime/device_state.hpp"

namespace kiln::detail {

class QueueState {
public:
    /// `keep_alive` is null for the device's own queue, which the device holds.
    QueueState(DeviceState& device, std::shared_ptr<DeviceState> keep_alive);
    /// For a queue of other code's. `owner` is held for as long.
    QueueState(DeviceState& device, std::unique_ptr<plugin::Queue> queue,
               std::shared_ptr<const void> owner);
    QueueState(const QueueState&) = delete;
    QueueState& operator=(const QueueState&) = delete;
    /// Waits for the queued work, so that none is left running when a driver shuts down.
    ~QueueState();

    DeviceState& device() const noexcept { return device_; }
    plugin::Queue& backend() const {
        refuse_after_fork();
        return *queue_;
    }

private:
    void drain() const noexcept;

    std::shared_ptr<DeviceState> keep_alive_;
    std::shared_ptr<const void> owner_;
    DeviceState& device_;
    PluginPtr<plugin::Queue> queue_;
    ExitAction at_exit_;
};

} // namespace kiln::detail
