#pragma once

#include "device/queue_state.hpp"
#include "memory/reservation.hpp"

namespace kiln::detail {

/// One block of device memory, and which queues have used it.
class Allocation {
public:
    /// From the device's pool. Throws DeviceError if the device has too little memory.
    Allocation(DeviceState& device, std::size_t size);
    /// Memory that belongs to `owner`, which is held until the backend has let go of it.
    Allocation(DeviceState& device, std::unique_ptr<plugin::Memory> memory,
               std::shared_ptr<const void> owner);
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();

    DeviceState& device() const noexcept { return reservation_.device(); }
    plugin::Memory& memory() const noexcept { return *block_.memory; }

    /// The memory, for work that is about to go to `queue`. Throws ArgumentError while it is
    /// mapped.
    plugin::Memory& use_on(const QueueState& queue) const {
        if ((cleared_.load(std::memory_order_relaxed) & queue.bit()) == 0) [[unlikely]] {
            clear_for(queue);
        }
        return memory();
    }

    /// Throws ArgumentError if it is mapped already.
    void begin_mapping() const;
    void end_mapping() const noexcept { is_mapped_ = false; }
    /// Other code has its handle, and may use it on queues that Kiln doesn't know.
    void keep_from_pool() const noexcept { is_pooled_ = false; }

private:
    void clear_for(const QueueState& queue) const;

    /// The queues whose use of it needs no check: those of `users_`, but none while it is mapped.
    mutable std::atomic<QueueSet> cleared_ = 0;
    /// The queues that have used it, which the pool must wait for before it hands the block out.
    mutable std::atomic<QueueSet> users_ = 0;
    mutable std::atomic<bool> is_mapped_ = false;
    mutable std::atomic<bool> is_pooled_;
    Reservation reservation_;
    std::shared_ptr<const void> owner_;
    Pool::Block block_;
};

} // namespace kiln::detail
