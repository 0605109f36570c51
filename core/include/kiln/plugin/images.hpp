#pragma once

#include <kiln/image_format.hpp>
#include <kiln/plugin/queue.hpp>

namespace kiln::plugin {

/// An image on the device. It may be destroyed while queued work uses it, and its pixels must then
/// last until that work is done.
class Image : public Interface {};

/// The format and size of an image, within the device's limits. No count is zero.
struct ImageRecord {
    std::size_t struct_size = sizeof(ImageRecord);
    ImageFormat format{};
    std::size_t dimensions = 2;
    /// The last count of an array is its layers.
    std::array<std::size_t, 3> extent{1, 1, 1};
    /// The members from here on are since 1.1; see MoreImages.
    ImageKind kind = ImageKind::image2d;
    /// For a buffer image: its pixels, which outlive it. The core moves them as a buffer's.
    Memory* memory = nullptr;
};

/// An extension of Device for images. Each copy is of a whole image, whose pixels lie without gaps
/// on the other side. All objects belong to that device.
class Images : public Interface {
public:
    static constexpr std::string_view name = "images";

    /// Makes an image. Fails with `invalid_argument` for a format that the device doesn't have.
    virtual Status create_image(const ImageRecord& record,
                                std::unique_ptr<Image>& image) noexcept = 0;

    /// Copies from host memory, and returns when the copy is complete.
    virtual Status write(Queue& queue, const std::byte* from, Image& to) noexcept = 0;
    /// Copies to host memory, and returns when the copy is complete.
    virtual Status read(Queue& queue, Image& from, std::byte* to) noexcept = 0;

    /// Queues a copy from device memory, starting at byte `offset`.
    virtual Status copy_in(Queue& queue, Memory& from, std::size_t offset, Image& to) noexcept = 0;
    /// Queues a copy to device memory, starting at byte `offset`.
    virtual Status copy_out(Queue& queue, Image& from, Memory& to, std::size_t offset) noexcept = 0;
    /// Queues a copy between two different images of the same format and size.
    virtual Status copy(Queue& queue, Image& from, Image& to) noexcept = 0;
};

/// The most pixels in each dimension, and the most layers.
struct ImageLimits {
    std::size_t struct_size = sizeof(ImageLimits);
    std::array<std::size_t, 3> max_array{};
    std::size_t max_buffer = 0;
};

/// An extension of Device, since 1.1. Without it, Images is only asked for two and three
/// dimensions, and for the channels `r`, `rg` and `rgba`.
class MoreImages : public Interface {
public:
    static constexpr std::string_view name = "more images";

    /// Fills in `limits`.
    virtual Status describe(ImageLimits& limits) noexcept = 0;
};

} // namespace kiln::plugin
