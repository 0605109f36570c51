// Pinned host memory, and the copies to and from it that don't make the caller wait.
#include "base/processes/process_exit.hpp"
#include "handles/access.hpp"
#include "memory/host_watch.hpp"
#include "memory/transfer.hpp"

#include <kiln/plugin/host_memory.hpp>
#include <kiln/queue.hpp>

namespace kiln {
namespace detail {

/// A pinned block, and the last copy of it on each queue.
class HostState {
public:
    HostState(DeviceState& owner, std::size_t size)
        : device(owner.share()),
          backend(owner.require_extension<plugin::PinnedMemory>("pinned memory")) {
        std::unique_ptr<plugin::PinnedBlock> made;
        owner.check(owner.retry_if_full([&] { return backend.allocate(size, made); }),
                    "allocating {} bytes of pinned memory", size);
        block = adopt(std::move(made));
        if (owner.checker() != nullptr && owner.checker()->checks().queues) {
            watch = std::make_unique<HostWatch>(block->data());
        }
    }
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState() {
        for (const auto& [queue, event] : last_copies_) {
            if (event && !base::drivers_are_gone()) {
                static_cast<void>(event->wait());
            }
        }
    }

    void note_copy(const QueueState& queue) {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<plugin::Event> event;
        device->check(queue.backend().record(event), "recording an event");
        last_copies_[&queue] = adopt(std::move(event));
    }

    std::shared_ptr<DeviceState> device;
    plugin::PinnedMemory& backend;
    PluginPtr<plugin::PinnedBlock> block;
    /// Null unless queues are checked.
    std::unique_ptr<HostWatch> watch;

private:
    std::mutex mutex_;
    std::map<const QueueState*, PluginPtr<plugin::Event>> last_copies_;
};

} // namespace detail

detail::RawHostBuffer Queue::allocate_host_bytes(std::size_t count,
                                                 std::size_t element_size) const {
    detail::DeviceState& device = detail::state_of(*this).device();
    if (count == 0) {
        return {};
    }
    detail::require_allocatable(device, count, element_size);
    auto state = std::make_shared<detail::HostState>(device, count * element_size);
    const std::span bytes(state->block->data(), count * element_size);
    return {std::move(state), bytes};
}

void Queue::start_copy(const detail::RawHostBuffer& host, const Raw& raw, std::size_t element_size,
                       bool to_device) const {
    const detail::QueueState& queue = detail::state_of(*this);
    const char* const action = to_device ? "upload" : "download";
    const std::size_t size = host.state ? host.bytes.size() : 0;
    detail::plan(action, to_device ? size : raw.size(), to_device ? raw.size() : size, element_size,
                 nullptr);
    if (size == 0) {
        return;
    }
    const detail::BufferState& buffer = detail::own_buffer(queue, raw, action);
    detail::require_own(queue, *host.state->device, action, "pinned memory");
    const auto turn = queue.take_turn();
    plugin::Memory& memory = buffer.allocation->use_on(queue);
    if (detail::Shadow* const shadow = buffer.allocation->shadow()) {
        to_device ? shadow->note_write(queue, action, buffer.area())
                  : shadow->note_read(queue, action, buffer.area());
    }
    if (const auto& watch = host.state->watch) {
        to_device ? watch->note_upload(queue, host.bytes) : watch->note_download(queue, host.bytes);
    }
    plugin::PinnedMemory& backend = host.state->backend;
    queue.submit(action, size, [&](plugin::Queue& own) {
        return to_device ? backend.start_write(own, host.bytes.data(), memory, buffer.offset, size)
                         : backend.start_read(own, memory, buffer.offset, host.bytes.data(), size);
    });
    host.state->note_copy(queue);
}

} // namespace kiln
