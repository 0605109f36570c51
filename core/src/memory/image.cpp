// Creating images and moving their pixels, with the checks that are the same on every backend.
#include "device/queue_state.hpp"
#include "handles/access.hpp"
#include "memory/buffer_state.hpp"
#include "memory/image_state.hpp"

#include <kiln/queue.hpp>

#include <fmt/format.h>

namespace kiln {
namespace detail {
namespace {

std::size_t size_of(const plugin::ImageRecord& record) {
    return record.extent[0] * record.extent[1] * record.extent[2] * record.format.pixel_size();
}

plugin::Images& images_of(DeviceState& device) {
    return device.require_extension<plugin::Images>("images");
}

plugin::ImageRecord check_shape(DeviceState& device, const Extent& extent, ImageFormat format) {
    const std::size_t channels = format.channel_count();
    if (format.type > ChannelType::float32 || (channels != 1 && channels != 2 && channels != 4)) {
        raise(ErrorCode::invalid_argument, "an image's format is none of those there are");
    }
    if (extent.dimensions() < 2 || extent.negative()) {
        raise(ErrorCode::invalid_argument, "an image needs two or three positive counts");
    }
    images_of(device);
    const DeviceLimits& limits = device.info().limits;
    plugin::ImageRecord record{.format = format, .dimensions = extent.dimensions()};
    for (std::size_t axis = 0; axis < record.dimensions; ++axis) {
        const std::size_t limit =
            record.dimensions == 2 ? limits.max_image_2d.at(axis) : limits.max_image_3d.at(axis);
        record.extent[axis] = extent[axis];
        if (extent[axis] == 0 || extent[axis] > limit) {
            raise(ErrorCode::invalid_argument,
                  "an image on {} takes 1 to {} pixels in {}, but got {}", device.info().selector,
                  limit, static_cast<char>('x' + axis), extent[axis]);
        }
    }
    return record;
}

const ImageState& own_image(const QueueState& queue, const Image& handle, std::string_view action) {
    const ImageState& image = state_of(handle);
    require_own(queue, image.device(), action, "an image");
    return image;
}

/// Throws ArgumentError unless the buffer or span on the other side of a transfer has the image's
/// size, and its elements are channels, whole pixels or plain bytes.
void check_other_side(const ImageState& image, std::string_view action, const Type& element,
                      std::size_t size) {
    const ImageFormat format = image.record.format;
    const bool is_pixel = element.size == format.pixel_size();
    const bool is_of_channels =
        element.kind == format.channel().kind && (element.width == 1 || is_pixel);
    const bool fits = element.kind == TypeKind::structure ? is_pixel : is_of_channels;
    if (!fits && element.kind != TypeKind::none) {
        raise(ErrorCode::invalid_argument,
              "can't {} {} as {}{}; use its channel's type, a whole pixel or std::byte", action,
              describe_image(image.record), to_string(element.kind),
              element.width > 1 ? std::to_string(element.width) : "");
    }
    if (size != image.reservation.size()) {
        raise(ErrorCode::invalid_argument,
              "can't {} {}: it has {} bytes, but the other side has {}", action,
              describe_image(image.record), image.reservation.size(), size);
    }
}

} // namespace

std::string describe_image(const plugin::ImageRecord& record) {
    return fmt::format("a {} image of {} {}",
                       fmt::join(std::span(record.extent).first(record.dimensions), " x "),
                       to_string(record.format.channels), to_string(record.format.type));
}

ImageState::ImageState(DeviceState& device, const plugin::ImageRecord& shape)
    : record(shape), reservation(device, size_of(shape)), backend(images_of(device)) {
    std::unique_ptr<plugin::Image> made;
    device.check(device.with_room([&] { return backend.create_image(record, made); }),
                 "creating {}", describe_image(record));
    image = adopt(std::move(made));
}

} // namespace detail

using detail::ImageState;
using detail::QueueState;
using detail::state_of;

ImageFormat Image::format() const { return state_of(*this).record.format; }
std::size_t Image::dimensions() const { return state_of(*this).record.dimensions; }
std::size_t Image::width() const { return state_of(*this).record.extent[0]; }
std::size_t Image::height() const { return state_of(*this).record.extent[1]; }
std::size_t Image::depth() const { return state_of(*this).record.extent[2]; }
std::size_t Image::size_bytes() const { return state_of(*this).reservation.size(); }

Image Queue::create_image(const Extent& extent, ImageFormat format) const {
    detail::DeviceState& device = state_of(*this).device();
    return detail::Access::make<Image>(
        std::make_shared<const ImageState>(device, detail::check_shape(device, extent, format)));
}

void Queue::write_image(std::span<const std::byte> from, Type element, const Image& to) const {
    const QueueState& queue = state_of(*this);
    const ImageState& image = detail::own_image(queue, to, "upload");
    detail::check_other_side(image, "upload", element, from.size());
    const auto turn = queue.take_turn_to_wait();
    queue.submit_and_wait("upload", from.size(), [&](plugin::Queue& own) {
        return image.backend.write(own, from.data(), *image.image);
    });
}

void Queue::read_image(const Image& from, std::span<std::byte> to, Type element) const {
    const QueueState& queue = state_of(*this);
    const ImageState& image = detail::own_image(queue, from, "download");
    detail::check_other_side(image, "download", element, to.size());
    const auto turn = queue.take_turn_to_wait();
    queue.submit_and_wait("download", to.size(), [&](plugin::Queue& own) {
        return image.backend.read(own, *image.image, to.data());
    });
}

void Queue::copy_pixels(const Raw& raw, Type element, const Image& handle, bool into_image) const {
    const QueueState& queue = state_of(*this);
    const ImageState& image = detail::own_image(queue, handle, "copy");
    detail::check_other_side(image, "copy", element, raw.size());
    const detail::BufferState& buffer = state_of(raw);
    require_own(queue, *buffer.device, "copy", "a buffer");
    const auto turn = queue.take_turn();
    plugin::Memory& memory = buffer.allocation->use_on(queue);
    queue.submit("copy", buffer.size, [&](plugin::Queue& own) {
        return into_image ? image.backend.copy_in(own, memory, buffer.offset, *image.image)
                          : image.backend.copy_out(own, *image.image, memory, buffer.offset);
    });
}

void Queue::copy(const Image& from, const Image& to) const {
    const QueueState& queue = state_of(*this);
    const ImageState& source = detail::own_image(queue, from, "copy");
    const ImageState& target = detail::own_image(queue, to, "copy");
    if (source.record.format != target.record.format ||
        source.record.extent != target.record.extent ||
        source.record.dimensions != target.record.dimensions) {
        detail::raise(ErrorCode::invalid_argument, "can't copy {} to {}: they must be alike",
                      detail::describe_image(source.record), detail::describe_image(target.record));
    }
    if (from != to) {
        const auto turn = queue.take_turn();
        queue.submit("copy", from.size_bytes(), [&](plugin::Queue& own) {
            return source.backend.copy(own, *source.image, *target.image);
        });
    }
}

} // namespace kiln
