// Fills. A backend only repeats a short pattern over one range of a buffer. Any other pattern is
// uploaded and doubled, and a box or an image gets copies of a small buffer that was filled.
#include "memory/fill.hpp"

#include "handles/access.hpp"
#include "memory/box_plan.hpp"
#include "memory/route.hpp"

#include <kiln/queue.hpp>

#include <algorithm>
#include <bit>

namespace kiln {
namespace detail {
namespace {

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

void fill_by_doubling(const QueueState& queue, const BufferState& buffer,
                      std::span<const std::byte> pattern) {
    std::vector<std::byte> seed = fill_seed(pattern, buffer.size);
    const Allocation& allocation = *buffer.allocation;
    Route upload{"upload", {}, {.allocation = &allocation}, plain_box(seed.size())};
    upload.box.from.host = seed.data();
    upload.box.to.offset = buffer.offset;
    const auto turn = queue.take_turn_to_wait();
    submit_route(queue, upload);
    for (std::size_t filled = seed.size(); filled < buffer.size; filled *= 2) {
        submit_copy(queue, allocation, allocation,
                    {.row_size = std::min(filled, buffer.size - filled),
                     .from_offset = buffer.offset,
                     .to_offset = buffer.offset + filled});
    }
}

void fill_buffer(const QueueState& queue, const BufferState& buffer,
                 std::span<const std::byte> pattern) {
    if (const auto unit = backend_pattern(buffer, pattern); !unit.empty()) {
        const auto turn = queue.take_turn();
        submit_fill(queue, buffer, unit);
    } else {
        fill_by_doubling(queue, buffer, pattern);
    }
}

/// Only the box's side `to` counts. `element_size` is that of the pattern, or of a pixel.
void fill_by_copies(const QueueState& queue, const Holder& to, const BoxCopy& box,
                    std::span<const std::byte> pattern, std::size_t element_size) {
    // Small enough to stay in a GPU's cache.
    constexpr std::size_t most_bytes = std::size_t{16} << 20U;
    const Tiles tiles(box, std::max<std::size_t>(most_bytes / element_size, 1) * element_size);
    const std::size_t size = tiles[0].size();
    const RawBuffer source =
        whole_buffer(std::make_shared<Allocation>(queue.device(), size, Purpose::passage), size);
    fill_buffer(queue, state_of(source), pattern);
    const auto turn = queue.take_turn();
    for (std::size_t index = 0; index < tiles.count(); ++index) {
        Route route{"fill", {.allocation = state_of(source).allocation.get()}, to, tiles[index]};
        route.box.from = packed_side(route.box);
        submit_route(queue, route);
    }
}

void fill_box_of(const QueueState& queue, const RawBuffer& raw, BoxCopy box,
                 std::span<const std::byte> pattern, std::size_t element_size) {
    const BufferState& buffer = own_buffer(queue, raw, "fill");
    box.from = packed_side(box);
    box = simplified(box);
    if (!has_gaps(box, box.to)) {
        fill_buffer(queue, state_of(raw.slice(box.to.offset, box.size(), 1)), pattern);
        return;
    }
    box.to.offset += buffer.offset;
    fill_by_copies(queue, {.allocation = buffer.allocation.get()}, box, pattern, element_size);
}

} // namespace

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

} // namespace detail

void Queue::fill_bytes(const Raw& to, std::span<const std::byte> pattern) const {
    const detail::QueueState& queue = detail::state_of(*this);
    if (to) {
        detail::fill_buffer(queue, detail::own_buffer(queue, to, "fill"), pattern);
    }
}

void Queue::fill_side(const detail::TransferSide& to, const detail::TransferSide& value,
                      const Box* box) const {
    const detail::QueueState& queue = detail::state_of(*this);
    const detail::ImageState* const image =
        to.image != nullptr ? &detail::own_image(queue, *to.image, "fill") : nullptr;
    if (image != nullptr) {
        detail::require_pixel_part(image->record, "fill", value.element);
    }
    const Box region = box != nullptr ? *box : detail::whole_box(state_of(*to.image).record);
    if (detail::is_empty(region)) {
        return;
    }
    const std::size_t unit = image != nullptr ? image->record.format.pixel_size() : to.element_size;
    const detail::Space space =
        image != nullptr ? detail::Space{0, &image->record} : detail::Space{to.buffer->size()};
    const detail::BoxCopy bytes{
        .row_size = region.width * unit,
        .rows = region.height,
        .slices = region.depth,
        .to = detail::place_box("fill", "destination", region, region.to, space, unit)};
    if (image != nullptr && !image->buffer) {
        detail::fill_by_copies(queue, {.image = image}, bytes, value.host, unit);
    } else {
        detail::fill_box_of(queue, image != nullptr ? image->buffer : *to.buffer, bytes, value.host,
                            unit);
    }
}

} // namespace kiln
