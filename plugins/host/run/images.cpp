#include "host/run/images.hpp"

#include "backend_kit/image_codes.hpp"
#include "base/machine/memory_block.hpp"
#include "host/run/queue.hpp"

namespace kiln::host {
namespace {

/// A kernel reads four channels of every pixel, whatever the format has.
constexpr std::size_t read_ahead = 16;

class Images final : public plugin::Images {
public:
    plugin::Status create_image(const plugin::ImageRecord& record,
                                std::unique_ptr<plugin::Image>& image) noexcept override {
        return plugin::guard([&] { image = std::make_unique<Image>(record); });
    }

    plugin::Status write(plugin::Queue& queue, const std::byte* from,
                         plugin::Image& to) noexcept override {
        return own_queue(queue).copy_now(from, pixels_of(to).get(), whole(to));
    }
    plugin::Status read(plugin::Queue& queue, plugin::Image& from,
                        std::byte* to) noexcept override {
        return own_queue(queue).copy_now(pixels_of(from).get(), to, whole(from));
    }

    plugin::Status copy_in(plugin::Queue& queue, plugin::Memory& from, std::size_t offset,
                           plugin::Image& to) noexcept override {
        return own_queue(queue).copy_later(advanced(bytes_of(from), offset), pixels_of(to),
                                           whole(to));
    }
    plugin::Status copy_out(plugin::Queue& queue, plugin::Image& from, plugin::Memory& to,
                            std::size_t offset) noexcept override {
        return own_queue(queue).copy_later(pixels_of(from), advanced(bytes_of(to), offset),
                                           whole(from));
    }
    plugin::Status copy(plugin::Queue& queue, plugin::Image& from,
                        plugin::Image& to) noexcept override {
        return own_queue(queue).copy_later(pixels_of(from), pixels_of(to), whole(to));
    }

private:
    static const Bytes& pixels_of(const plugin::Image& image) {
        return static_cast<const Image&>(image).pixels();
    }
    static plugin::Transfer whole(const plugin::Image& image) {
        return {.row_size = static_cast<const Image&>(image).size()};
    }
};

} // namespace

Image::Image(const plugin::ImageRecord& record)
    : format_(record.format), extent_(record.extent),
      size_(extent_[0] * extent_[1] * extent_[2] * format_.pixel_size()),
      pixels_(record.memory != nullptr ? bytes_of(*record.memory)
                                       : Bytes(base::allocate_block(size_ + read_ahead))),
      may_read_ahead_(record.memory == nullptr || format_.channel_count() == 4) {}

kiln_host::Image Image::as_argument() const {
    return {.pixels = reinterpret_cast<char*>(pixels_.get()),
            .width = static_cast<int>(extent_[0]),
            .height = static_cast<int>(extent_[1]),
            .depth = static_cast<int>(extent_[2]),
            .channel_order = kit::channel_order_code(format_),
            .channel_type = kit::channel_type_code(format_),
            .channels = static_cast<int>(format_.channel_count()),
            .channel_size = static_cast<int>(format_.channel().size),
            .is_plain =
                may_read_ahead_ && format_.channel().size == 4 && size_ / 4 <= INT32_MAX ? 1 : 0};
}

std::unique_ptr<plugin::Images> make_images() { return std::make_unique<Images>(); }

} // namespace kiln::host
