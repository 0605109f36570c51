// Uploads, downloads, copies and fills. Each is checked and turned into a plugin::Transfer, which
// is rows of bytes with a pitch on each side. What a backend can't do in one step, such as an
// overlapping copy or one between devices, is done here in several.
#include "memory/transfer.hpp"

#include "handles/access.hpp"

#include <kiln/queue.hpp>

#include <algorithm>
#include <bit>

namespace kiln {
namespace detail {
namespace {

using plugin::Transfer;

/// Bounds the host memory that a copy between devices takes.
constexpr std::size_t staging_size = std::size_t{32} << 20U;

/// One side of a transfer, in bytes.
struct Side {
    std::size_t offset;
    std::size_t pitch;
};

Side place(std::string_view action, std::string_view side, const Rectangle& area,
           const Placement& at, std::size_t size, std::size_t element_size) {
    const std::size_t pitch = at.pitch == 0 ? area.width : at.pitch;
    if (at.x > pitch || area.width > pitch - at.x) {
        raise(ErrorCode::invalid_argument,
              "can't {}: {} elements from x = {} don't fit the {}'s rows of {}; set its pitch",
              action, area.width, at.x, side, pitch);
    }
    const std::size_t elements = size / element_size;
    const std::size_t row_end = at.x + area.width;
    const std::size_t rows = row_end > elements ? 0 : ((elements - row_end) / pitch) + 1;
    if (at.y > rows || area.height > rows - at.y) {
        raise(ErrorCode::invalid_argument,
              "can't {}: {} rows from y = {} are out of range; the {}'s {} elements hold {} rows "
              "of {}",
              action, area.height, at.y, side, elements, rows, pitch);
    }
    return {((at.y * pitch) + at.x) * element_size,
            (area.height == 1 ? area.width : pitch) * element_size};
}

/// The shortest power-of-two start of `pattern` that gives all of it when repeated, else all of it.
std::span<const std::byte> shortest_period(std::span<const std::byte> pattern) {
    for (std::size_t period = 1; period < pattern.size() && pattern.size() % period == 0;
         period *= 2) {
        if (std::ranges::equal(pattern.subspan(period), pattern.first(pattern.size() - period))) {
            return pattern.first(period);
        }
    }
    return pattern;
}

} // namespace

Transfer plan(std::string_view action, std::size_t from_size, std::size_t to_size,
              std::size_t element_size, const Rectangle* area) {
    if (area == nullptr) {
        if (from_size != to_size) {
            raise(ErrorCode::invalid_argument,
                  "can't {} {} elements to {}: the sizes must be equal; use a slice for a part",
                  action, from_size / element_size, to_size / element_size);
        }
        return {.row_size = from_size, .from_pitch = from_size, .to_pitch = from_size};
    }
    if (area->width == 0 || area->height == 0) {
        return {};
    }
    const Side from = place(action, "source", *area, area->from, from_size, element_size);
    const Side to = place(action, "destination", *area, area->to, to_size, element_size);
    return {.row_size = area->width * element_size,
            .rows = area->height,
            .from_offset = from.offset,
            .from_pitch = from.pitch,
            .to_offset = to.offset,
            .to_pitch = to.pitch};
}

const BufferState& own_buffer(const QueueState& queue, const RawBuffer& raw,
                              std::string_view action) {
    const BufferState& buffer = state_of(raw);
    require_own(queue, *buffer.device, action, "a buffer");
    return buffer;
}

std::span<const std::byte> backend_pattern(const BufferState& buffer,
                                           std::span<const std::byte> pattern) {
    const auto suits = [&](std::size_t size) {
        return std::has_single_bit(size) && size <= buffer.device->max_fill_pattern() &&
               buffer.position % size == 0;
    };
    const auto unit = suits(pattern.size()) ? pattern : shortest_period(pattern);
    return unit.first(suits(unit.size()) ? unit.size() : 0);
}

std::vector<std::byte> fill_seed(std::span<const std::byte> pattern, std::size_t buffer_size) {
    constexpr std::size_t seed_size = 16384;
    std::vector<std::byte> seed;
    while (seed.size() < std::min(seed_size, buffer_size)) {
        seed.insert(seed.end(), pattern.begin(), pattern.end());
    }
    return seed;
}

void submit_copy(const QueueState& queue, const Allocation& from, const Allocation& to,
                 const Transfer& transfer) {
    plugin::Memory& source = from.use_on(queue);
    plugin::Memory& target = to.use_on(queue);
    if (Shadow* const shadow = to.shadow()) {
        shadow->note_copy(queue, *from.shadow(), transfer);
    }
    queue.submit("copy", transfer.row_size * transfer.rows,
                 [&](plugin::Queue& own) { return own.copy(source, target, transfer); });
}

void submit_fill(const QueueState& queue, const BufferState& buffer,
                 std::span<const std::byte> unit) {
    plugin::Memory& memory = buffer.allocation->use_on(queue);
    if (Shadow* const shadow = buffer.allocation->shadow()) {
        shadow->note_write(queue, "fill", buffer.area());
    }
    queue.submit("fill", buffer.size, [&](plugin::Queue& own) {
        return own.fill(memory, buffer.offset, buffer.size, unit);
    });
}

namespace {

void write_to(const QueueState& queue, const std::byte* from, const Allocation& to,
              const Transfer& transfer) {
    plugin::Memory& memory = to.use_on(queue);
    if (Shadow* const shadow = to.shadow()) {
        shadow->note_write(queue, "upload", Area::target_of(transfer));
    }
    queue.submit_and_wait("upload", transfer.row_size * transfer.rows,
                          [&](plugin::Queue& own) { return own.write(from, memory, transfer); });
}

void read_from(const QueueState& queue, const Allocation& from, std::byte* to,
               const Transfer& transfer) {
    plugin::Memory& memory = from.use_on(queue);
    if (Shadow* const shadow = from.shadow()) {
        shadow->note_read(queue, "download", Area::source_of(transfer));
    }
    queue.submit_and_wait("download", transfer.row_size * transfer.rows,
                          [&](plugin::Queue& own) { return own.read(memory, to, transfer); });
}

/// The two halves of `transfer` when it goes through packed rows.
Transfer into_packed(Transfer transfer) {
    transfer.to_offset = 0;
    transfer.to_pitch = transfer.row_size;
    return transfer;
}

Transfer out_of_packed(Transfer transfer) {
    transfer.from_offset = 0;
    transfer.from_pitch = transfer.row_size;
    return transfer;
}

bool spans_overlap(const Transfer& transfer) {
    const auto end = [&](std::size_t offset, std::size_t pitch) {
        return offset + ((transfer.rows - 1) * pitch) + transfer.row_size;
    };
    return transfer.from_offset < end(transfer.to_offset, transfer.to_pitch) &&
           transfer.to_offset < end(transfer.from_offset, transfer.from_pitch);
}

void copy_on_device(const QueueState& queue, const Allocation& from, const Allocation& to,
                    const Transfer& transfer) {
    const auto turn = queue.take_turn();
    // OpenCL also refuses to copy within one buffer between rows of different pitches.
    const bool pitches_differ = transfer.rows > 1 && transfer.from_pitch != transfer.to_pitch;
    if (&from == &to && (spans_overlap(transfer) || pitches_differ)) {
        const Allocation between(queue.device(), transfer.row_size * transfer.rows,
                                 Purpose::passage);
        submit_copy(queue, from, between, into_packed(transfer));
        submit_copy(queue, between, to, out_of_packed(transfer));
    } else {
        submit_copy(queue, from, to, transfer);
    }
}

void copy_through_host(const QueueState& reader, const Allocation& from, const QueueState& writer,
                       const Allocation& to, const Transfer& transfer) {
    const std::size_t width = std::min(transfer.row_size, staging_size);
    const std::size_t height = std::min(transfer.rows, staging_size / width);
    std::vector<std::byte> staging(width * height);
    const auto turns = QueueState::take_turns_to_wait(reader, writer);
    for (std::size_t y = 0; y < transfer.rows; y += height) {
        for (std::size_t x = 0; x < transfer.row_size; x += width) {
            Transfer tile = transfer;
            tile.row_size = std::min(width, transfer.row_size - x);
            tile.rows = std::min(height, transfer.rows - y);
            tile.from_offset += (y * transfer.from_pitch) + x;
            tile.to_offset += (y * transfer.to_pitch) + x;
            read_from(reader, from, staging.data(), into_packed(tile));
            write_to(writer, staging.data(), to, out_of_packed(tile));
            if (plugin::Memory* const source = from.marks();
                source != nullptr && to.marks() != nullptr) {
                reader.device().check(
                    reader.backend().read(*source, staging.data(), into_packed(tile)),
                    "reading a buffer's shadow");
                writer.device().check(
                    writer.backend().write(staging.data(), *to.marks(), out_of_packed(tile)),
                    "writing a buffer's shadow");
            }
        }
    }
}

/// For a pattern that the backend can't repeat: uploads some copies, then doubles them.
void fill_by_doubling(const QueueState& queue, const BufferState& buffer,
                      std::span<const std::byte> pattern) {
    const std::vector<std::byte> seed = fill_seed(pattern, buffer.size);
    Transfer transfer = plan("fill", seed.size(), seed.size(), 1, nullptr);
    transfer.to_offset = buffer.offset;
    const auto turn = queue.take_turn_to_wait();
    write_to(queue, seed.data(), *buffer.allocation, transfer);
    for (std::size_t filled = seed.size(); filled < buffer.size; filled += transfer.row_size) {
        const std::size_t size = std::min(filled, buffer.size - filled);
        transfer = plan("fill", size, size, 1, nullptr);
        transfer.from_offset = buffer.offset;
        transfer.to_offset = buffer.offset + filled;
        copy_on_device(queue, *buffer.allocation, *buffer.allocation, transfer);
    }
}

} // namespace
} // namespace detail

using detail::BufferState;
using detail::QueueState;
using detail::state_of;

void Queue::write(std::span<const std::byte> from, const Raw& to, std::size_t element_size,
                  const Rectangle* area) const {
    const QueueState& queue = state_of(*this);
    plugin::Transfer transfer = detail::plan("upload", from.size(), to.size(), element_size, area);
    if (transfer.row_size != 0) {
        const BufferState& buffer = detail::own_buffer(queue, to, "upload to");
        transfer.to_offset += buffer.offset;
        const auto turn = queue.take_turn_to_wait();
        detail::write_to(queue, from.data(), *buffer.allocation, transfer);
        queue.raise_findings();
    }
}

void Queue::read(const Raw& from, std::span<std::byte> to, std::size_t element_size,
                 const Rectangle* area) const {
    const QueueState& queue = state_of(*this);
    plugin::Transfer transfer =
        detail::plan("download", from.size(), to.size(), element_size, area);
    if (transfer.row_size == 0) {
        finish();
        return;
    }
    const BufferState& buffer = detail::own_buffer(queue, from, "download");
    transfer.from_offset += buffer.offset;
    const auto turn = queue.take_turn_to_wait();
    detail::read_from(queue, *buffer.allocation, to.data(), transfer);
    queue.raise_findings();
}

void Queue::copy_bytes(const Raw& from, const Raw& to, std::size_t element_size,
                       const Rectangle* area) const {
    const QueueState& queue = state_of(*this);
    plugin::Transfer transfer = detail::plan("copy", from.size(), to.size(), element_size, area);
    if (transfer.row_size == 0) {
        return;
    }
    const BufferState& source = state_of(from);
    const bool reads_here = source.device == &queue.device();
    const BufferState& target =
        reads_here ? state_of(to) : detail::own_buffer(queue, to, "copy to");
    transfer.from_offset += source.offset;
    transfer.to_offset += target.offset;
    if (source.device == target.device) {
        detail::copy_on_device(queue, *source.allocation, *target.allocation, transfer);
    } else {
        detail::copy_through_host(reads_here ? queue : source.device->queue(), *source.allocation,
                                  reads_here ? target.device->queue() : queue, *target.allocation,
                                  transfer);
    }
}

void Queue::fill_bytes(const Raw& to, std::span<const std::byte> pattern) const {
    const QueueState& queue = state_of(*this);
    if (!to) {
        return;
    }
    const BufferState& buffer = detail::own_buffer(queue, to, "fill");
    if (const auto unit = detail::backend_pattern(buffer, pattern); !unit.empty()) {
        const auto turn = queue.take_turn();
        detail::submit_fill(queue, buffer, unit);
    } else {
        detail::fill_by_doubling(queue, buffer, pattern);
    }
}

} // namespace kiln
