#include "memory/shadow.hpp"

namespace kiln::detail {

Shadow::Shadow(DeviceState& device, std::size_t size) : device_(device) {
    Checker& checker = *device.checker();
    if (size == 0 || !checker.checks().uninitialized) {
        return;
    }
    std::unique_ptr<plugin::Memory> memory;
    plugin::Device& backend = device.open();
    if (size > device.room_for_shadow() ||
        !device.with_room([&] { return backend.allocate(size, memory); }).ok()) {
        device.logger().warn("a buffer on {} is too large for its shadow of {} bytes, so it is not "
                             "checked for 'uninitialized'",
                             device.info().selector, size);
        return;
    }
    marks_ = adopt(std::move(memory));
    checker.clear(*marks_, size);
    device.shadowed() += size_ = size;
}

void Shadow::note_read(const QueueState& queue, const char* action, const Area& area) {
    note(queue, {.area = area, .action = action});
}

void Shadow::note_write(const QueueState& queue, const char* action, const Area& area) {
    note(queue, {.area = area, .writes = true, .action = action});
    mark(queue, area);
}

void Shadow::note_copy(const QueueState& queue, Shadow& from, const plugin::Transfer& transfer) {
    from.note_read(queue, "copy", Area::source_of(transfer));
    note(queue, {.area = Area::target_of(transfer), .writes = true, .action = "copy"});
    plugin::Memory* const source = from.marks();
    if (plugin::Memory* const target = marks(); target != nullptr && source != nullptr) {
        device_.check(queue.backend().copy(*source, *target, transfer),
                      "copying a buffer's shadow");
    } else {
        mark(queue, Area::target_of(transfer));
    }
}

void Shadow::mark(const QueueState& queue, const Area& area) const {
    plugin::Memory* const target = marks();
    const bool is_one_piece = area.pitch == area.row_size;
    const std::size_t size = area.row_size * (is_one_piece ? area.rows : 1);
    for (std::size_t row = 0; target != nullptr && row < (is_one_piece ? 1 : area.rows); ++row) {
        device_.check(queue.backend().fill(*target, area.offset + (row * area.pitch), size,
                                           std::array{std::byte{1}}),
                      "filling a buffer's shadow");
    }
}

} // namespace kiln::detail
