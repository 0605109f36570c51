#include "cli/values/image_value.hpp"

#include "base/text/words.hpp"
#include "cli/usage_error.hpp"
#include "cli/values/counts.hpp"
#include "cli/values/npy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace kiln::cli {
namespace {

/// The normalised types come last, so that an array of integers is taken as integers.
std::vector<ImageFormat> all_formats() {
    std::vector<ImageFormat> formats;
    for (int type = static_cast<int>(ChannelType::float32); type >= 0; --type) {
        for (const Channels channels : {Channels::r, Channels::rg, Channels::rgba, Channels::bgra,
                                        Channels::argb, Channels::srgba, Channels::sbgra}) {
            formats.push_back({channels, static_cast<ChannelType>(type)});
        }
    }
    return formats;
}

std::optional<ImageFormat> take_format(std::string_view& text) {
    for (const ImageFormat format : all_formats()) {
        const std::string prefix =
            fmt::format("{}-{}:", to_string(format.channels), to_string(format.type));
        if (base::take_prefix(text, prefix)) {
            return format;
        }
    }
    return std::nullopt;
}

ImageKind kind_of(const Parameter& parameter) {
    for (const ImageKind kind :
         {ImageKind::image1d, ImageKind::image1d_buffer, ImageKind::image1d_array,
          ImageKind::image2d_array, ImageKind::image3d}) {
        if (parameter.type.ends_with(to_string(kind))) {
            return kind;
        }
    }
    return ImageKind::image2d;
}

/// The axes of an array that holds such an image, other than its channels, from the slowest.
std::vector<std::string> axes_of(ImageKind kind) {
    switch (kind) {
    case ImageKind::image1d_array:
        return {"layers", "width"};
    case ImageKind::image2d:
        return {"height", "width"};
    case ImageKind::image2d_array:
        return {"layers", "height", "width"};
    case ImageKind::image3d:
        return {"depth", "height", "width"};
    default:
        return {"width"};
    }
}

/// An array's layers are the last count.
Image create(const Queue& queue, ImageKind kind, const Extent& extent, ImageFormat format) {
    if (kind == ImageKind::image1d_buffer && extent.dimensions() == 1) {
        return queue.create_image(queue.allocate<std::byte>(extent[0] * format.pixel_size()),
                                  format);
    }
    if (kind == ImageKind::image1d_array && extent.dimensions() == 2) {
        return queue.create_image_array(extent[0], extent[1], format);
    }
    if (kind == ImageKind::image2d_array && extent.dimensions() == 3) {
        return queue.create_image_array({extent[0], extent[1]}, extent[2], format);
    }
    return queue.create_image(extent, format);
}

Image blank_image(const Queue& queue, ImageKind kind, const Extent& extent, ImageFormat format,
                  Array& host_layout) {
    Image image = create(queue, kind, extent, format);
    queue.upload(std::vector<std::byte>(image.size_bytes()), image);
    host_layout = {.kind = format.channel().kind};
    for (std::size_t axis = extent.dimensions(); axis-- > 0;) {
        host_layout.shape.push_back(extent[axis]);
    }
    if (format.channels != Channels::r) {
        host_layout.shape.push_back(format.channel_count());
    }
    return image;
}

Image image_from(const Queue& queue, ImageKind kind, std::optional<ImageFormat> wanted,
                 const Array& array) {
    const std::vector<std::size_t>& shape = array.shape;
    const std::size_t axes = axes_of(kind).size();
    const std::size_t channels = shape.size() == axes + 1 ? shape.back() : 1;
    const bool has_shape =
        !array.is_complex && !array.record && (shape.size() == axes || shape.size() == axes + 1);
    for (const ImageFormat format : wanted ? std::vector{*wanted} : all_formats()) {
        if (has_shape && format.channel().kind == array.kind &&
            format.channel_count() == channels) {
            Extent extent = shape[0];
            if (axes > 1) {
                extent =
                    axes == 3 ? Extent(shape[2], shape[1], shape[0]) : Extent(shape[1], shape[0]);
            }
            Image image = create(queue, kind, extent, format);
            queue.upload(array.bytes, image);
            return image;
        }
    }
    throw UsageError(fmt::format(
        "it takes an array of the shape ({}[, 1, 2 or 4]) and of {}", base::join(axes_of(kind)),
        wanted ? "that format's type" : "float32, float16 or integers of up to 32 bits"));
}

} // namespace

Image make_image(const Queue& queue, const Parameter& parameter, std::string_view text,
                 Array& host_layout) {
    const ImageKind kind = kind_of(parameter);
    const std::optional<ImageFormat> format = take_format(text);
    if (base::take_prefix(text, "zeros:")) {
        return blank_image(queue, kind, parse_extent("zeros:", text),
                           format.value_or(ImageFormat()), host_layout);
    }
    if (!text.starts_with('@')) {
        throw UsageError("it takes @FILE.npy or zeros:X[,Y[,Z]], each after a format such as "
                         "rgba-unorm8: or none");
    }
    host_layout = load_npy(std::string(text.substr(1)));
    Image image = image_from(queue, kind, format, host_layout);
    host_layout.bytes = {};
    return image;
}

Sampler parse_sampler(std::string_view text) {
    constexpr std::array modes{"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    Sampler sampler;
    for (const std::string_view word : split_at_commas(text)) {
        if (const auto mode = std::ranges::find(modes, word); mode != modes.end()) {
            sampler.addressing = static_cast<Addressing>(mode - modes.begin());
        } else if (word == "nearest" || word == "linear") {
            sampler.filter = word == "linear" ? Filter::linear : Filter::nearest;
        } else if (word == "normalized") {
            sampler.normalized = true;
        } else {
            throw UsageError(
                "it takes nearest or linear, and after commas normalized and one of none, "
                "clamp_to_edge, clamp, repeat and mirrored_repeat");
        }
    }
    return sampler;
}

} // namespace kiln::cli
