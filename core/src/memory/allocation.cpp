#include "memory/allocation.hpp"

namespace kiln::detail {
namespace {

[[noreturn]] void raise_mapped() {
    raise(ErrorCode::invalid_argument,
          "a buffer is still mapped; end its Mapping before other work uses it");
}

Pool::Block new_block(DeviceState& device, std::size_t size) {
    std::unique_ptr<plugin::Memory> memory;
    plugin::Device& backend = device.open();
    device.check(device.with_room([&] { return backend.allocate(size, memory); }),
                 "allocating {} bytes", size);
    return {adopt(std::move(memory)), size};
}

std::size_t guard_size_for(const DeviceState& device, std::size_t size) {
    constexpr std::size_t usual = 32768;
    const DeviceLimits& limits = device.info().limits;
    const bool fits =
        usual % limits.slice_alignment == 0 && size + (2 * usual) <= limits.max_allocation;
    return device.checker()->checks().bounds && !device.is_watched() && fits ? usual : 0;
}

} // namespace

Pool::Block take_block(DeviceState& device, std::size_t size) {
    const std::size_t block_size =
        std::min(device.pool().block_size(size), device.info().limits.max_allocation);
    if (Pool::Block block = device.pool().take(block_size); block.memory) {
        return block;
    }
    try {
        return new_block(device, block_size);
    } catch (const DeviceError& error) {
        if (error.code() != ErrorCode::out_of_memory || block_size == size) {
            throw;
        }
        return new_block(device, size);
    }
}

Allocation::Allocation(DeviceState& device, std::size_t size, Purpose purpose)
    : is_pooled_(device.checker() == nullptr || purpose != Purpose::buffer),
      reservation_(device, size) {
    refuse_after_fork();
    if (is_pooled_) [[likely]] {
        block_ = take_block(device, size);
    } else {
        guard_size_ = guard_size_for(device, size);
        block_ = new_block(device, size + (2 * guard_size_));
    }
    if (device.checker() != nullptr && purpose != Purpose::scratch) [[unlikely]] {
        shadow_ = std::make_unique<Shadow>(device, block_.size);
    }
}

Allocation::Allocation(DeviceState& device, std::unique_ptr<plugin::Memory> memory,
                       std::shared_ptr<const void> owner)
    : is_pooled_(false), reservation_(device, 0), owner_(std::move(owner)),
      block_{adopt(std::move(memory))},
      shadow_(device.checker() != nullptr ? std::make_unique<Shadow>(device, 0) : nullptr) {}

Allocation::~Allocation() {
    if (is_pooled_) {
        device().pool().give_back(std::move(block_), users_);
    }
}

void Allocation::share_with_other_code() const noexcept {
    is_pooled_ = false;
    if (shadow_) {
        shadow_->stop_following();
    }
}

void Allocation::clear_for(const QueueState& queue) const {
    if (is_mapped_) {
        raise_mapped();
    }
    users_ |= queue.bit();
    cleared_ |= queue.bit();
}

void Allocation::begin_mapping() const {
    if (is_mapped_.exchange(true)) {
        raise_mapped();
    }
    cleared_ = 0;
}

} // namespace kiln::detail
