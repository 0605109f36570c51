// Allocating and slicing buffers. RawBuffer is the untyped handle inside every Buffer<T>.
#include "device/queue_state.hpp"
#include "handles/access.hpp"
#include "memory/buffer_state.hpp"

#include <kiln/queue.hpp>

namespace kiln {
namespace detail {

RawBuffer whole_buffer(std::shared_ptr<Allocation> allocation, std::size_t size) {
    DeviceState& device = allocation->device();
    plugin::Memory& memory = allocation->memory();
    return Access::make<RawBuffer>(std::make_shared<const BufferState>(
        BufferState{std::move(allocation), &device, 0, size, memory.misalignment(), &memory}));
}

std::string describe_other_device(const DeviceState& owner, const DeviceState& expected) {
    const std::string& name = owner.info().selector;
    return name == expected.info().selector ? name + " of another runtime" : name;
}

void require_own(const QueueState& queue, const DeviceState& owner, std::string_view action,
                 std::string_view thing) {
    if (&owner != &queue.device()) {
        raise(ErrorCode::invalid_argument,
              "can't {} {} of {} on a queue of {}; use a queue of its own device", action, thing,
              describe_other_device(owner, queue.device()), queue.device().info().selector);
    }
}

const BufferState& own_buffer(const QueueState& queue, const RawBuffer& raw,
                              std::string_view action) {
    const BufferState& buffer = state_of(raw);
    require_own(queue, *buffer.device, action, "a buffer");
    return buffer;
}

const BufferState* buffer_of(const ArgumentView& argument) {
    return argument.kind == ArgumentKind::buffer
               ? Access::peek(*static_cast<const RawBuffer*>(argument.data))
               : nullptr;
}

void require_allocatable(const DeviceState& device, std::size_t count, std::size_t element_size) {
    if (const std::size_t limit = device.info().limits.max_allocation;
        count > limit / element_size) {
        raise_too_large(device, fmt::format("{} elements of {} bytes", count, element_size),
                        fmt::format("its largest buffer has {} bytes", limit));
    }
}

void require_slice(std::size_t first, std::size_t count, std::size_t size) {
    if (first > size || count > size - first) {
        raise(ErrorCode::invalid_argument,
              "a slice of {} elements from element {} is out of range: the buffer has {}", count,
              first, size);
    }
}

std::size_t RawBuffer::size() const noexcept {
    const BufferState* const buffer = Access::peek(*this);
    return buffer == nullptr ? 0 : buffer->size;
}

RawBuffer RawBuffer::slice(std::size_t first, std::size_t count, std::size_t element_size) const {
    const std::size_t elements = size() / element_size;
    require_slice(first, count, elements);
    if (count == 0 || count == elements) {
        return count == 0 ? RawBuffer() : *this;
    }
    refuse_after_fork();
    const BufferState& whole = state_of(*this);
    BufferState part{.allocation = whole.allocation,
                     .device = whole.device,
                     .offset = whole.offset + (first * element_size),
                     .size = count * element_size,
                     .position = whole.position + (first * element_size),
                     .argument = nullptr};
    if (part.offset % part.device->info().limits.slice_alignment == 0) {
        std::unique_ptr<plugin::Memory> memory;
        const auto cut = [&] {
            return part.allocation->memory().slice(part.offset, part.size, memory);
        };
        part.device->check(part.device->retry_if_full(cut), "slicing a buffer");
        part.slice = adopt(std::move(memory));
        part.argument = part.slice.get();
    }
    return Access::make<RawBuffer>(std::make_shared<const BufferState>(std::move(part)));
}

Overlap RawBuffer::overlap(const RawBuffer& other) const noexcept {
    const BufferState* const first = Access::peek(*this);
    const BufferState* const second = Access::peek(other);
    if (first == nullptr || second == nullptr || !first->overlaps(*second)) {
        return Overlap::none;
    }
    return first->offset == second->offset && first->size == second->size ? Overlap::same
                                                                          : Overlap::partial;
}

bool RawBuffer::is_aligned(std::size_t alignment) const noexcept {
    const BufferState* const buffer = Access::peek(*this);
    return buffer == nullptr || (buffer->position & (alignment - 1)) == 0;
}

void RawBuffer::require_whole_elements(std::size_t element_size) const {
    if (element_size == 0 || size() % element_size != 0) {
        raise(ErrorCode::invalid_argument,
              "a buffer of {} bytes can't be taken as elements of {} bytes each", size(),
              element_size);
    }
}

} // namespace detail

detail::RawBuffer Queue::allocate_bytes(std::size_t count, std::size_t element_size) const {
    detail::DeviceState& device = detail::state_of(*this).device();
    if (count == 0) {
        return {};
    }
    detail::require_allocatable(device, count, element_size);
    const std::size_t size = count * element_size;
    auto allocation = std::make_shared<detail::Allocation>(device, size, detail::Purpose::buffer);
    const std::size_t guard = allocation->guard_size();
    detail::RawBuffer whole = detail::whole_buffer(std::move(allocation), size + (2 * guard));
    return guard == 0 ? std::move(whole) : whole.slice(guard, size, 1);
}

} // namespace kiln
