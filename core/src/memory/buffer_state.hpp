#pragma once

#include "runtime/device_state.hpp"

#include <kiln/buffer.hpp>

namespace kiln::detail {

/// One block of device memory, counted against the device's total.
class Allocation {
public:
    /// Throws DeviceError if the device has too little memory.
    Allocation(DeviceState& device, std::size_t size);
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();

    DeviceState& device() const noexcept { return *device_; }
    plugin::Memory& memory() const noexcept { return *memory_; }

private:
    std::shared_ptr<DeviceState> device_;
    std::size_t size_;
    PluginPtr<plugin::Memory> memory_;
};

/// A part of an allocation, never empty.
struct BufferState {
    std::shared_ptr<Allocation> allocation;
    /// The allocation's, kept here so that a launch needn't look there.
    DeviceState* device;
    std::size_t offset;
    std::size_t size;
    /// What a kernel is given. Null where the backend can't point at this offset.
    plugin::Memory* argument;
    PluginPtr<plugin::Memory> slice{};

    bool overlaps(const BufferState& other) const {
        return allocation == other.allocation && offset < other.offset + other.size &&
               other.offset < offset + size;
    }
};

/// Names `owner` for someone who expected a buffer of `expected`.
std::string describe_other_device(const DeviceState& owner, const DeviceState& expected);

} // namespace kiln::detail
