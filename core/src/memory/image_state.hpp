#pragma once

#include "memory/reservation.hpp"

#include <kiln/buffer.hpp>
#include <kiln/image.hpp>
#include <kiln/plugin/images.hpp>

namespace kiln::detail {

struct ImageState {
    /// Throws DeviceError if the device has too little memory.
    ImageState(DeviceState& device, const plugin::ImageRecord& shape, RawBuffer pixels = {});

    DeviceState& device() const noexcept { return reservation.device(); }

    plugin::ImageRecord record;
    /// Empty unless it is a buffer image.
    RawBuffer buffer;
    Reservation reservation;
    plugin::Images& backend;
    PluginPtr<plugin::Image> image;
    /// For a checked run.
    mutable History history{"an image"};
};

/// "a 640 x 480 image of rgba float32"
std::string describe_image(const plugin::ImageRecord& record);

} // namespace kiln::detail
