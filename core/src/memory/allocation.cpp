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

} // namespace

Allocation::Allocation(DeviceState& device, std::size_t size)
    : is_pooled_(true), reservation_(device, size) {
    refuse_after_fork();
    const std::size_t block_size =
        std::min(device.pool().block_size(size), device.info().limits.max_allocation);
    block_ = device.pool().take(block_size);
    if (block_.memory) {
        return;
    }
    try {
        block_ = new_block(device, block_size);
    } catch (const DeviceError& error) {
        if (error.code() != ErrorCode::out_of_memory || block_size == size) {
            throw;
        }
        block_ = new_block(device, size);
    }
}

Allocation::Allocation(DeviceState& device, std::unique_ptr<plugin::Memory> memory,
                       std::shared_ptr<const void> owner)
    : is_pooled_(false), reservation_(device, 0), owner_(std::move(owner)),
      block_{adopt(std::move(memory))} {}

Allocation::~Allocation() {
    if (is_pooled_) {
        device().pool().give_back(std::move(block_), users_);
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
