#include "memory/reservation.hpp"

namespace kiln::detail {

void raise_too_large(const DeviceState& device, const std::string& wanted,
                     const std::string& reason) {
    const DeviceInfo& info = device.info();
    throw_error(
        ErrorCode::out_of_memory,
        fmt::format("can't allocate {} on {} ({}): {}", wanted, info.selector, info.name, reason),
        info.backend);
}

Reservation::Reservation(DeviceState& device, std::size_t size)
    : device_(device.share()), size_(size) {
    const std::size_t in_use = device.allocated().fetch_add(size);
    if (const std::size_t total = device.info().limits.memory; in_use + size > total) {
        device.allocated() -= size;
        raise_too_large(device, fmt::format("{} bytes", size),
                        fmt::format("{} of its {} bytes are in use", in_use, total));
    }
}

} // namespace kiln::detail
