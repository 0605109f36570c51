// Uploads, downloads and copies, of buffers and images, whole or by the box. Each is checked here,
// and becomes a Route.
#include "handles/access.hpp"
#include "memory/box_plan.hpp"
#include "memory/route.hpp"

#include <kiln/queue.hpp>

namespace kiln {
namespace detail {
namespace {

bool is_host(const TransferSide& side) { return side.buffer == nullptr && side.image == nullptr; }

const char* action_of(const TransferSide& from, const TransferSide& to) {
    if (is_host(from)) {
        return "upload";
    }
    return is_host(to) ? "download" : "copy";
}

Space space_of(const TransferSide& side) {
    if (side.image != nullptr) {
        const plugin::ImageRecord& record = state_of(*side.image).record;
        return {size_of(record), &record};
    }
    if (side.pinned != nullptr) {
        return {side.pinned->state ? side.pinned->bytes.size() : 0};
    }
    return {side.buffer != nullptr ? side.buffer->size() : side.host.size()};
}

void require_alike(const plugin::ImageRecord& from, const plugin::ImageRecord& to, const Box* box) {
    const bool has_same_shape = from.extent == to.extent && from.kind == to.kind;
    if (from.format != to.format || (box == nullptr && !has_same_shape)) {
        raise(ErrorCode::invalid_argument, "can't copy {} to {}: they must {}",
              describe_image(from), describe_image(to),
              box == nullptr ? "be alike" : "have the same format");
    }
}

/// The bytes to move, counted from the start of each side. `row_size` is 0 if there are none.
BoxCopy plan(const char* action, const TransferSide& from, const TransferSide& to, const Box* box) {
    const Space source = space_of(from);
    const Space target = space_of(to);
    const plugin::ImageRecord* const image = source.image != nullptr ? source.image : target.image;
    if (image == nullptr && box == nullptr) {
        require_same_size(action, source.size, target.size, from.element_size);
        return plain_box(source.size);
    }
    if (source.image != nullptr && target.image != nullptr) {
        require_alike(*source.image, *target.image, box);
    } else if (image != nullptr) {
        require_pixel_part(*image, action, (source.image != nullptr ? to : from).element);
        if (box == nullptr) {
            require_image_size(*image, action, (source.image != nullptr ? target : source).size);
        }
    }
    const Box region = box != nullptr ? *box : whole_box(*image);
    const std::size_t unit = image != nullptr ? image->format.pixel_size() : from.element_size;
    return is_empty(region) ? BoxCopy() : plan_box(action, region, source, target, unit);
}

/// Finds what holds a side's bytes, and makes `place` count from the start of that. Throws
/// ArgumentError for an image or pinned memory of another device.
Holder holder_of(const QueueState& queue, const char* action, const TransferSide& side,
                 BoxSide& place) {
    const RawBuffer* raw = side.buffer;
    if (side.image != nullptr) {
        const ImageState& image = own_image(queue, *side.image, action);
        if (!image.buffer) {
            return {.image = &image};
        }
        raw = &image.buffer;
    }
    if (raw != nullptr) {
        const BufferState& buffer = state_of(*raw);
        place.offset += buffer.offset;
        return {.allocation = buffer.allocation.get()};
    }
    if (side.pinned != nullptr) {
        HostState& pinned = *side.pinned->state;
        require_own(queue, pinned.device(), action, "pinned memory");
        place.host = pinned.data();
        place.offset += static_cast<std::size_t>(side.pinned->bytes.data() - pinned.data());
        return {.pinned = &pinned};
    }
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): see TransferSide::host
    place.host = const_cast<std::byte*>(side.host.data());
    return {};
}

/// Only a copy between two buffers may have one that is of another device.
void copy_across(const QueueState& queue, const Route& route) {
    DeviceState& source = route.from.allocation->device();
    DeviceState& target = route.to.allocation->device();
    if (&source == &queue.device()) {
        copy_between_devices(queue, target.queue(), route);
    } else {
        require_own(queue, target, "copy to", "a buffer");
        copy_between_devices(source.queue(), queue, route);
    }
}

/// Does an upload or a download of all of a small buffer, if it needs nothing but the backend's
/// call. Planning a Route would add 2% to its time. `call` is given the backend's queue, the memory
/// and the buffer's offset in that.
template <class Call>
bool try_shortcut(const QueueState& queue, const char* action, const RawBuffer& raw,
                  std::span<const std::byte> host, const Call& call) {
    const BufferState* const buffer = Access::peek(raw);
    if (buffer == nullptr || buffer->size != host.size() || host.size() >= Staging::least_size ||
        buffer->device != &queue.device() || queue.checker() != nullptr ||
        queue.callbacks()->count() != 0 || PinnedRange::is_across_any(host)) {
        return false;
    }
    const auto turn = queue.take_turn_to_wait();
    plugin::Memory& memory = buffer->allocation->use_on(queue);
    queue.submit_and_wait(action, host.size(),
                          [&](plugin::Queue& own) { return call(own, memory, buffer->offset); });
    return true;
}

} // namespace
} // namespace detail

void Queue::move_sides(const detail::TransferSide& from, const detail::TransferSide& to,
                       const Box* box) const {
    const detail::QueueState& queue = detail::state_of(*this);
    const char* const action = detail::action_of(from, to);
    detail::Route route{action, {}, {}, detail::plan(action, from, to, box)};
    if (route.box.row_size == 0) {
        if (detail::is_host(to) && to.pinned == nullptr) {
            finish();
        }
        return;
    }
    route.from = detail::holder_of(queue, action, from, route.box.from);
    route.to = detail::holder_of(queue, action, to, route.box.to);
    if (box != nullptr && route.from.image == nullptr && route.to.image == nullptr) {
        route.box = detail::simplified(route.box);
    }
    for (const detail::Allocation* const allocation :
         {route.from.allocation, route.to.allocation}) {
        if (allocation != nullptr && &allocation->device() != &queue.device()) [[unlikely]] {
            if (route.from.allocation != nullptr && route.to.allocation != nullptr) {
                return detail::copy_across(queue, route);
            }
            detail::require_own(queue, allocation->device(),
                                detail::is_host(from) ? "upload to" : action, "a buffer");
        }
    }
    if (route.from.is_ordinary() || route.to.is_ordinary()) {
        const std::uint64_t callbacks = queue.wait_for_callbacks();
        const auto turn = queue.take_turn_to_wait();
        detail::submit_route(queue, route);
        queue.raise_findings();
        queue.raise_from_callbacks(callbacks);
    } else {
        const auto turn = queue.take_turn();
        detail::submit_route(queue, route);
    }
}

void Queue::write(std::span<const std::byte> from, const Raw& to, std::size_t element_size) const {
    const auto call = [&, size = from.size()](plugin::Queue& own, plugin::Memory& memory,
                                              std::size_t offset) {
        return own.write(
            from.data(), memory,
            {.row_size = size, .from_pitch = size, .to_offset = offset, .to_pitch = size});
    };
    if (!detail::try_shortcut(detail::state_of(*this), "upload", to, from, call)) {
        move_sides({.host = from, .element_size = element_size}, {.buffer = &to}, nullptr);
    }
}

void Queue::read(const Raw& from, std::span<std::byte> to, std::size_t element_size) const {
    const auto call = [&, size = to.size()](plugin::Queue& own, plugin::Memory& memory,
                                            std::size_t offset) {
        return own.read(
            memory, to.data(),
            {.row_size = size, .from_offset = offset, .from_pitch = size, .to_pitch = size});
    };
    if (!detail::try_shortcut(detail::state_of(*this), "download", from, to, call)) {
        move_sides({.buffer = &from, .element_size = element_size}, {.host = to}, nullptr);
    }
}

void Queue::copy(const Image& from, const Image& to) const {
    if (from == to) {
        detail::own_image(detail::state_of(*this), from, "copy");
    } else {
        move_sides({.image = &from}, {.image = &to}, nullptr);
    }
}

} // namespace kiln
