// Creating images, with the checks that are the same on every backend.
#include "device/queue_state.hpp"
#include "handles/access.hpp"
#include "memory/buffer_state.hpp"
#include "memory/image_state.hpp"

#include <kiln/queue.hpp>

#include <fmt/format.h>

namespace kiln {
namespace detail {
namespace {

plugin::Images& images_of(DeviceState& device) {
    return device.require_extension<plugin::Images>("images");
}

bool is_array(ImageKind kind) {
    return kind == ImageKind::image1d_array || kind == ImageKind::image2d_array;
}

void check_format(ImageFormat format) {
    const std::size_t channels = format.channel_count();
    if (format.type > ChannelType::float32 || format.channels > Channels::sbgra ||
        (channels != 1 && channels != 2 && channels != 4)) {
        raise(ErrorCode::invalid_argument, "an image's format is none of those there are");
    }
    const bool is_srgb = format.channels >= Channels::srgba;
    if (is_srgb ? format.type != ChannelType::unorm8
                : format.channels > Channels::rgba && format.channel().size != 1) {
        raise(ErrorCode::invalid_argument, "the channels {} take {}, but got {}",
              to_string(format.channels), is_srgb ? "unorm8" : "a type of 8 bits",
              to_string(format.type));
    }
}

/// The most pixels along x and y, and the most slices or layers.
std::array<std::size_t, 3> largest_image(DeviceState& device, ImageKind kind, ImageFormat format) {
    images_of(device);
    const DeviceLimits& limits = device.info().limits;
    plugin::ImageLimits more;
    if ((kind != ImageKind::image2d && kind != ImageKind::image3d) ||
        format.channels > Channels::rgba) {
        device.check(device.require_extension<plugin::MoreImages>("such images").describe(more),
                     "asking for the limits of images");
    }
    if (kind == ImageKind::image3d || is_array(kind)) {
        return is_array(kind) ? more.max_array : limits.max_image_3d;
    }
    return {kind == ImageKind::image1d_buffer ? more.max_buffer : limits.max_image_2d[0],
            limits.max_image_2d[1], 1};
}

plugin::ImageRecord check_shape(DeviceState& device, ImageKind kind, const Extent& extent,
                                std::size_t layers, ImageFormat format) {
    check_format(format);
    if (extent.dimensions() == 0 || extent.negative() ||
        (is_array(kind) && extent.dimensions() == 3)) {
        raise(ErrorCode::invalid_argument, "{} positive counts",
              is_array(kind) ? "an array's images need one or two" : "an image needs one to three");
    }
    plugin::ImageRecord record{.format = format,
                               .dimensions = extent.dimensions(),
                               .extent = {1, 1, layers},
                               .kind = kind};
    const std::array<std::size_t, 3> limits = largest_image(device, kind, format);
    for (std::size_t axis = 0; axis < limits.size(); ++axis) {
        std::size_t& count = record.extent.at(axis);
        count = axis < record.dimensions ? extent[axis] : count;
        if (count == 0 || count > limits.at(axis)) {
            raise(ErrorCode::invalid_argument, "an image on {} takes 1 to {} {}, but got {}",
                  device.info().selector, limits.at(axis),
                  axis < record.dimensions
                      ? fmt::format("pixels in {}", static_cast<char>('x' + axis))
                      : "layers",
                  count);
        }
    }
    return record;
}

} // namespace

std::size_t size_of(const plugin::ImageRecord& record) {
    return record.extent[0] * record.extent[1] * record.extent[2] * record.format.pixel_size();
}

const ImageState& own_image(const QueueState& queue, const Image& handle, std::string_view action) {
    const ImageState& image = state_of(handle);
    require_own(queue, image.device(), action, "an image");
    return image;
}

void require_pixel_part(const plugin::ImageRecord& image, std::string_view action,
                        const Type& element) {
    const ImageFormat format = image.format;
    const bool is_pixel = element.size == format.pixel_size();
    const bool is_of_channels =
        element.kind == format.channel().kind && (element.width == 1 || is_pixel);
    const bool fits = element.kind == TypeKind::structure ? is_pixel : is_of_channels;
    if (!fits && element.kind != TypeKind::none) {
        raise(ErrorCode::invalid_argument,
              "can't {} {} as {}{}; use its channel's type, a whole pixel or std::byte", action,
              describe_image(image), to_string(element.kind),
              element.width > 1 ? std::to_string(element.width) : "");
    }
}

void require_image_size(const plugin::ImageRecord& image, std::string_view action,
                        std::size_t size) {
    if (size != size_of(image)) {
        raise(ErrorCode::invalid_argument,
              "can't {} {}: it has {} bytes, but the other side has {}", action,
              describe_image(image), size_of(image), size);
    }
}

std::string describe_image(const plugin::ImageRecord& record) {
    const std::string size =
        fmt::format("{}{}", fmt::join(std::span(record.extent).first(record.dimensions), " x "),
                    record.dimensions == 1 ? "-pixel" : "");
    const std::string what =
        is_array(record.kind)
            ? fmt::format("an array of {} {} images", record.extent[2], size)
            : fmt::format("a {} {}image", size, record.memory != nullptr ? "buffer " : "");
    return fmt::format("{} of {} {}", what, to_string(record.format.channels),
                       to_string(record.format.type));
}

ImageState::ImageState(DeviceState& device, const plugin::ImageRecord& shape, RawBuffer pixels)
    : record(shape), buffer(std::move(pixels)), reservation(device, buffer ? 0 : size_of(shape)),
      backend(images_of(device)) {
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
std::size_t Image::depth() const {
    return dimensions() == 3 ? state_of(*this).record.extent[2] : 1;
}
std::size_t Image::layers() const {
    return dimensions() == 3 ? 1 : state_of(*this).record.extent[2];
}
std::size_t Image::size_bytes() const { return detail::size_of(state_of(*this).record); }
ImageKind Image::kind() const { return state_of(*this).record.kind; }

Image Queue::create_image(const Extent& extent, ImageFormat format) const {
    detail::DeviceState& device = state_of(*this).device();
    ImageKind kind = extent.dimensions() == 3 ? ImageKind::image3d : ImageKind::image2d;
    kind = extent.dimensions() == 1 ? ImageKind::image1d : kind;
    return detail::Access::make<Image>(std::make_shared<const ImageState>(
        device, detail::check_shape(device, kind, extent, 1, format)));
}

Image Queue::create_image_array(const Extent& extent, std::size_t layers,
                                ImageFormat format) const {
    detail::DeviceState& device = state_of(*this).device();
    const ImageKind kind =
        extent.dimensions() == 1 ? ImageKind::image1d_array : ImageKind::image2d_array;
    return detail::Access::make<Image>(std::make_shared<const ImageState>(
        device, detail::check_shape(device, kind, extent, layers, format)));
}

Image Queue::image_of_buffer(const Raw& raw, Type element, ImageFormat format) const {
    const QueueState& queue = state_of(*this);
    detail::check_format(format);
    plugin::ImageRecord record = detail::check_shape(queue.device(), ImageKind::image1d_buffer,
                                                     raw.size() / format.pixel_size(), 1, format);
    const detail::BufferState& buffer = state_of(raw);
    require_own(queue, *buffer.device, "make an image of", "a buffer");
    record.memory = buffer.argument;
    detail::require_pixel_part(record, "make", element);
    detail::require_image_size(record, "make", raw.size());
    if (buffer.argument == nullptr || buffer.position % format.pixel_size() != 0) {
        detail::raise(ErrorCode::invalid_argument,
                      "on {}, a slice that becomes this image must start at a multiple of {} bytes",
                      queue.device().info().selector,
                      std::max(format.pixel_size(), queue.device().info().limits.slice_alignment));
    }
    return detail::Access::make<Image>(
        std::make_shared<const ImageState>(queue.device(), record, raw));
}

} // namespace kiln
