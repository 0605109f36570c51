#pragma once

#include "device/device_state.hpp"

namespace kiln::detail {

/// Bytes that count against a device's memory, and keep the device alive. Drivers that allocate
/// lazily would accept any size, and fail or be killed later.
class Reservation {
public:
    /// Throws DeviceError if the device has too little memory.
    Reservation(DeviceState& device, std::size_t size);
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation() { device_->allocated() -= size_; }

    DeviceState& device() const noexcept { return *device_; }
    std::size_t size() const noexcept { return size_; }
    /// From now on, the device must outlive this.
    void let_device_go() noexcept { device_ = {std::shared_ptr<void>(), device_.get()}; }

private:
    std::shared_ptr<DeviceState> device_;
    std::size_t size_;
};

[[noreturn]] void raise_too_large(const DeviceState& device, const std::string& wanted,
                                  const std::string& reason);

} // namespace kiln::detail
