#pragma once

#include "memory/reservation.hpp"

#include <kiln/buffer.hpp>

namespace kiln::detail {

/// One block of device memory, counted against the device's total.
class Allocation {
public:
    /// Throws DeviceError if the device has too little memory.
    Allocation(DeviceState& device, std::size_t size);
    /// Memory that belongs to `owner`, which is held until the backend has let go of it.
    Allocation(DeviceState& device, std::unique_ptr<plugin::Memory> memory,
               std::shared_ptr<const void> owner);

    DeviceState& device() const noexcept { return reservation_.device(); }
    plugin::Memory& memory() const noexcept { return *memory_; }

private:
    Reservation reservation_;
    std::shared_ptr<const void> owner_;
    PluginPtr<plugin::Memory> memory_;
};

/// A part of an allocation, never empty.
struct BufferState {
    std::shared_ptr<Allocation> allocation;
    /// The allocation's, kept here so that a launch needn't look there.
    DeviceState* device;
    std::size_t offset;
    std::size_t size;
    /// Has the low bits of its address.
    std::size_t position;
    /// What a kernel is given. Null where the backend can't point at this offset.
    plugin::Memory* argument;
    PluginPtr<plugin::Memory> slice{};

    bool overlaps(const BufferState& other) const {
        return allocation == other.allocation && offset < other.offset + other.size &&
               other.offset < offset + size;
    }
};

/// The buffer for all `size` bytes of an allocation.
RawBuffer whole_buffer(std::shared_ptr<Allocation> allocation, std::size_t size);

/// Names `owner` for someone who expected a buffer of `expected`.
std::string describe_other_device(const DeviceState& owner, const DeviceState& expected);

/// Throws ArgumentError unless `owner`, whose `thing` is to be worked on, is the queue's device.
void require_own(const QueueState& queue, const DeviceState& owner, std::string_view action,
                 std::string_view thing);

} // namespace kiln::detail
