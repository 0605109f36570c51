#pragma once

#include "launch/kernel_state.hpp"
#include "runtime/device_state.hpp"
#include "trace/queue_trace.hpp"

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
    QueueSet bit() const noexcept { return bit_; }

    /// All work goes through one of these two, which trace it and throw its failure. `action` is
    /// such as "upload", and `work` hands it to the backend's queue.
    template <class Work>
    void submit(const char* action, std::size_t bytes, const Work& work) const {
        plugin::Queue& own = backend();
        const plugin::Status status = trace_
                                          ? trace_->time(bytes == 0 ? action : "transfer", action,
                                                         bytes, [&] { return work(own); })
                                          : work(own);
        if (bytes == 0) {
            device_.check(status, "the {}", action);
        }
        device_.check(status, "the {} of {} bytes", action, bytes);
    }
    void launch(const KernelState& kernel, const plugin::Launch& launch) const {
        device_.check(trace_ ? launch_traced(kernel, launch)
                             : backend().launch(*kernel.kernel, launch),
                      "launching kernel '{}'", kernel.signature.name);
    }

private:
    plugin::Status launch_traced(const KernelState& kernel, const plugin::Launch& launch) const;
    void drain() const noexcept;

    std::shared_ptr<DeviceState> keep_alive_;
    std::shared_ptr<const void> owner_;
    DeviceState& device_;
    PluginPtr<plugin::Queue> queue_;
    std::unique_ptr<QueueTrace> trace_;
    QueueSet bit_;
    ExitAction at_exit_;
};

} // namespace kiln::detail
