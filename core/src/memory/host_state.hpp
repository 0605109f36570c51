#pragma once

#include "memory/host_watch.hpp"
#include "moves/pinned_ranges.hpp"

namespace kiln::detail {

/// What a kiln::HostBuffer refers to: a pinned block, and the last copy of it on each queue.
class HostState {
public:
    /// Use `make`.
    HostState(DeviceState& owner, std::unique_ptr<plugin::PinnedBlock> block);
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    /// Waits for those copies.
    ~HostState();

    static std::shared_ptr<HostState>
    make(DeviceState& owner, std::unique_ptr<plugin::PinnedBlock> block, std::size_t size);

    DeviceState& device() const noexcept { return *device_; }
    std::byte* data() const noexcept { return block_->data(); }
    /// Null unless queues are checked.
    HostWatch* watch() const noexcept { return watch_.get(); }
    /// Comes after each copy that was queued.
    void note_copy(const QueueState& queue);

private:
    std::shared_ptr<DeviceState> device_;
    /// It outlasts the pin.
    std::optional<PinnedRange> range_;
    PluginPtr<plugin::PinnedBlock> block_;
    std::unique_ptr<HostWatch> watch_;
    std::mutex mutex_;
    std::map<QueueId, PluginPtr<plugin::Event>> last_copies_;
};

} // namespace kiln::detail
