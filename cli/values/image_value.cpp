#include "cli/values/image_value.hpp"

#include "cli/options.hpp"
#include "cli/values/counts.hpp"
#include "cli/values/npy.hpp"

#include <fmt/core.h>

#include <algorithm>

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
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return format;
        }
    }
    return std::nullopt;
}

Image blank_image(const Queue& queue, const Extent& extent, ImageFormat format, Array& form) {
    Image image = queue.create_image(extent, format);
    queue.upload(std::vector<std::byte>(image.size_bytes()), image);
    form = {.kind = format.channel().kind, .shape = {image.height(), image.width()}};
    form.shape.insert(form.shape.begin(), image.dimensions() - 2, image.depth());
    form.shape.insert(form.shape.end(), format.channels == Channels::r ? 0 : 1,
                      format.channel_count());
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
            Image image = queue.create_image(dimensions == 3 ? Extent(shape[2], shape[1], shape[0])
                                                             : Extent(shape[1], shape[0]),
                                             format);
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

Image make_image(const Queue& queue, std::size_t dimensions, std::string_view text, Array& form) {
    constexpr std::string_view zeros = "zeros:";
    const std::optional<ImageFormat> format = take_format(text);
    if (text.starts_with(zeros)) {
        return blank_image(queue, parse_extent("zeros:", text.substr(zeros.size())),
                           format.value_or(ImageFormat()), form);
    }
    if (!text.starts_with('@')) {
        throw UsageError("it takes @FILE.npy or zeros:X,Y[,Z], each after a format such as "
                         "rgba-unorm8: or none");
    }
    form = load_npy(std::string(text.substr(1)));
    Image image = image_from(queue, dimensions, format, form);
    form.bytes = {};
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
