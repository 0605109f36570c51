// The numbers that OpenCL has for image formats and samplers. Its API and its language use the same
// ones, so a kernel expects them on every backend.
#pragma once

#include <kiln/image_format.hpp>
#include <kiln/sampler.hpp>

namespace kiln::kit {

/// CL_R to CL_sBGRA.
inline int channel_order_code(ImageFormat format) {
    constexpr std::array codes{0, 0x10B0, 0x10B2, 0, 0x10B5, 0x10B6, 0x10B7, 0x10C1, 0x10C2};
    return codes.at(static_cast<std::size_t>(format.channels));
}

/// CL_SNORM_INT8 to CL_FLOAT.
inline int channel_type_code(ImageFormat format) {
    // OpenCL has three packed types between the normalised ones and the others.
    return (format.type < ChannelType::int8 ? 0x10D0 : 0x10D3) + static_cast<int>(format.type);
}

/// The value that a sampler has in OpenCL C. It is below 64.
inline unsigned sampler_code(const Sampler& sampler) {
    const unsigned coordinates = sampler.normalized ? 1U : 0U;
    const unsigned addressing = static_cast<unsigned>(sampler.addressing) << 1U;
    const unsigned filter = sampler.filter == Filter::linear ? 0x20U : 0x10U;
    return coordinates | addressing | filter;
}

} // namespace kiln::kit
