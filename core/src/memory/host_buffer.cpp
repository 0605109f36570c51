// Pinned host memory: new, or the application's own.
#include "base/processes/process_exit.hpp"
#include "handles/access.hpp"
#include "memory/buffer_state.hpp"
#include "memory/host_state.hpp"

#include <kiln/queue.hpp>

#include <thread>

namespace kiln {
namespace detail {

HostState::HostState(DeviceState& owner, std::unique_ptr<plugin::PinnedBlock> block)
    : device_(owner.share()), block_(adopt(std::move(block))) {
    if (owner.checker() != nullptr && owner.checker()->checks().queues) {
        watch_ = std::make_unique<HostWatch>(block_->data());
    }
}

HostState::~HostState() {
    for (const auto& [queue, event] : last_copies_) {
        if (!base::drivers_are_gone()) {
            static_cast<void>(event->wait());
        }
    }
}

std::shared_ptr<HostState>
HostState::make(DeviceState& owner, std::unique_ptr<plugin::PinnedBlock> block, std::size_t size) {
    auto state = std::make_shared<HostState>(owner, std::move(block));
    state->range_.emplace(std::span(state->data(), size), &owner.mover(), state);
    return state;
}

void HostState::note_copy(const QueueState& queue) {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<plugin::Event> event;
    device_->check(queue.backend().record(event), "recording an event");
    last_copies_[queue.id()] = adopt(std::move(event));
}

} // namespace detail

detail::RawHostBuffer Queue::allocate_host_bytes(std::size_t count,
                                                 std::size_t element_size) const {
    detail::DeviceState& device = detail::state_of(*this).device();
    if (count == 0) {
        return {};
    }
    detail::require_allocatable(device, count, element_size);
    const std::size_t size = count * element_size;
    auto& backend = device.require_extension<plugin::PinnedMemory>("pinned memory");
    std::unique_ptr<plugin::PinnedBlock> block;
    device.check(device.retry_if_full([&] { return backend.allocate(size, block); }),
                 "allocating {} bytes of pinned memory", size);
    const std::span bytes(block->data(), size);
    return {detail::HostState::make(device, std::move(block), size), bytes};
}

detail::RawHostBuffer Queue::pin_bytes(std::span<std::byte> bytes) const {
    using detail::PinnedRange;
    detail::DeviceState& device = detail::state_of(*this).device();
    if (bytes.empty()) {
        return {};
    }
    auto& backend = device.require_extension<plugin::Pinning>("way to pin memory");
    // Two threads that pin the same memory must share one pin.
    static std::mutex pinning;
    const std::lock_guard lock(pinning);
    PinnedRange::Found found = PinnedRange::find(bytes, &device.mover());
    for (; found.fit != PinnedRange::Fit::outside;
         found = PinnedRange::find(bytes, &device.mover())) {
        if (const std::shared_ptr<void> owner = found.owner.lock()) {
            if (found.fit == PinnedRange::Fit::across) {
                detail::raise(ErrorCode::invalid_argument,
                              "can't pin {} bytes: some of them are pinned already; pin the whole "
                              "once, and take slices of that",
                              bytes.size());
            }
            return {std::static_pointer_cast<detail::HostState>(owner), bytes};
        }
        // Another thread is just unpinning it.
        std::this_thread::yield();
    }
    std::unique_ptr<plugin::PinnedBlock> block;
    device.check(
        device.retry_if_full([&] { return backend.pin(bytes.data(), bytes.size(), block); }),
        "pinning {} bytes", bytes.size());
    return {detail::HostState::make(device, std::move(block), bytes.size()), bytes};
}

} // namespace kiln
