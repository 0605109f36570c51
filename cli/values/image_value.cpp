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
        for (const Channels channels : {Channels::r, Channels::rg, Channels::rgba}) {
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

Image blank_image(const Queue& queue, const Extent& extent, ImageFormat format,
                  Array& host_layout) {
    Image image = queue.create_image(extent, format);
    queue.upload(std::vector<std::byte>(image.size_bytes()), image);
    host_layout = {.kind = format.channel().kind, .shape = {image.height(), image.width()}};
    if (image.dimensions() == 3) {
        host_layout.shape.insert(host_layout.shape.begin(), image.depth());
    }
    if (format.channels != Channels::r) {
        host_layout.shape.push_back(format.channel_count());
    }
    return image;
}

Image image_from(const Queue& queue, std::size_t dimensions, std::optional<ImageFormat> wanted,
                 const Array& array) {
    const std::vector<std::size_t>& shape = array.shape;
    const std::size_t channels = shape.size() == dimensions + 1 ? shape.back() : 1;
    const bool has_shape =
        !array.is_complex && (shape.size() == dimensions || shape.size() == dimensions + 1);
    for (const ImageFormat format : wanted ? std::vector{*wanted} : all_formats()) {
        if (has_shape && format.channel().kind == array.kind &&
            format.channel_count() == channels) {
            const Extent extent =
                dimensions == 3 ? Extent(shape[2], shape[1], shape[0]) : Extent(shape[1], shape[0]);
            Image image = queue.create_image(extent, format);
            queue.upload(array.bytes, image);
            return image;
        }
    }
    throw UsageError(fmt::format(
        "it takes an array of the shape ({}height, width[, 1, 2 or 4]) and of {}",
        dimensions == 3 ? "depth, " : "",
        wanted ? "that format's type" : "float32, float16 or integers of up to 32 bits"));
}

} // namespace

Image make_image(const Queue& queue, std::size_t dimensions, std::string_view text,
                 Array& host_layout) {
    const std::optional<ImageFormat> format = take_format(text);
    if (base::take_prefix(text, "zeros:")) {
        return blank_image(queue, parse_extent("zeros:", text), format.value_or(ImageFormat()),
                           host_layout);
    }
    if (!text.starts_with('@')) {
        throw UsageError("it takes @FILE.npy or zeros:X,Y[,Z], each after a format such as "
                         "rgba-unorm8: or none");
    }
    host_layout = load_npy(std::string(text.substr(1)));
    Image image = image_from(queue, dimensions, format, host_layout);
    host_layout.bytes = {};
    return image;
}

Sampler parse_sampler(std::string_view text) {
    constexpr std::array modes{"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    Sampler sampler;
    for (const std::string_view word : split_at_commas(text)) {
        if (const auto* const mode = std::ranges::find(modes, word); mode != modes.end()) {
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
