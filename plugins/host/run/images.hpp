#pragma once

#include "host/driver/kernel_interface.hpp"
#include "host/run/memory.hpp"

#include <kiln/plugin/images.hpp>

namespace kiln::host {

/// Its pixels lie as they do in the application's memory.
class Image final : public plugin::Image {
public:
    explicit Image(const plugin::ImageRecord& shape);

    const Bytes& pixels() const noexcept { return pixels_; }
    kiln_host::Image as_argument() const;

    const plugin::ImageRecord record;

private:
    std::size_t size_;
    Bytes pixels_;
    /// Whether four channels can be read at every pixel. A buffer has no room after its end.
    bool may_read_ahead_;
};

class MoreImages final : public plugin::MoreImages {
public:
    plugin::Status describe(plugin::ImageLimits& limits) noexcept override {
        limits.max_array = {65536, 65536, 2048};
        limits.max_buffer = INT32_MAX;
        return {};
    }
};

std::unique_ptr<plugin::Images> make_images();

} // namespace kiln::host
