#pragma once

#include <kiln/image_format.hpp>
#include <kiln/sampler.hpp>

namespace kiln::kit {

/// OpenCL's numbers for the two parts of a format, which are the same in its API and its language.
inline int channel_order_code(ImageFormat format) {
    constexpr std::array codes{0x10B0, 0x10B2, 0x10B5};
    return codes.at(format.channel_count() / 2);
}

inline int channel_type_code(ImageFormat format) {
    // OpenCL has three packed types between the normalised ones and the others.
    return (format.type < ChannelType::int8 ? 0x10D0 : 0x10D3) + static_cast<int>(format.type);
}

/// The value that a sampler has in OpenCL C. It is below 64.
inline unsigned sampler_code(const Sampler& sampler) {
    return (sampler.normalized ? 1U : 0U) | (static_cast<unsigned>(sampler.addressing) << 1U) |
           (sampler.filter == Filter::linear ? 0x20U : 0x10U);
}

} // namespace kiln::kit
