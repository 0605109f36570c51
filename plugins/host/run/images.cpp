#include "host/run/images.hpp"

#include "backend_kit/boxes.hpp"
#include "backend_kit/image_codes.hpp"
#include "base/machine/memory_block.hpp"
#include "host/run/queue.hpp"

namespace kiln::host {
namespace {

/// A kernel reads four channels of every pixel, whatever the format has.
constexpr std::size_t read_ahead = 16;

class Images final : public kit::WholeImages<Image> {
public:
    plugin::Status create_image(const plugin::ImageRecord& record,
                                std::unique_ptr<plugin::Image>& image) noexcept override {
        return plugin::guard([&] { image = std::make_unique<Image>(record); });
    }

private:
    plugin::Status move(plugin::Queue& queue, const plugin::BoxCopy& box) noexcept override {
        return has_host(box) ? own_queue(queue).copy_now(box) : own_queue(queue).copy_later(box);
    }
};

} // namespace

Image::Image(const plugin::ImageRecord& shape)
    : record(shape),
      size_(record.extent[0] * record.extent[1] * record.extent[2] * record.format.pixel_size()),
      pixels_(record.memory != nullptr ? bytes_of(*record.memory)
                                       : Bytes(base::allocate_block(size_ + read_ahead))),
      may_read_ahead_(record.memory == nullptr || record.format.channel_count() == 4) {}

kiln_host::Image Image::as_argument() const {
    return {.pixels = reinterpret_cast<char*>(pixels_.get()),
            .width = static_cast<int>(record.extent[0]),
            .height = static_cast<int>(record.extent[1]),
            .depth = static_cast<int>(record.extent[2]),
            .channel_order = kit::channel_order_code(record.format),
            .channel_type = kit::channel_type_code(record.format),
            .channels = static_cast<int>(record.format.channel_count()),
            .channel_size = static_cast<int>(record.format.channel().size),
            .is_plain =
                may_read_ahead_ && record.format.channel().size == 4 && size_ / 4 <= INT32_MAX ? 1
                                                                                               : 0};
}

std::unique_ptr<plugin::Images> make_images() { return std::make_unique<Images>(); }

} // namespace kiln::host
