// The rows of the functions that take an image.
#include "compiler/built_ins/rows.hpp"

namespace clc::rows {

// clang-format off
std::vector<Topic> image_topics() {
    // Each kind of image, and the width of its coordinates.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kinds{{
        {"image2d_t", "2"}, {"image3d_t", "4"}, {"image1d_t", "1"}, {"image1d_buffer_t", "1"},
        {"image1d_array_t", "2"}, {"image2d_array_t", "4"}}};
    // The letters that end a function's name, and its pixel.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> pixels{{
        {"f", "float4"}, {"i", "int4"}, {"ui", "uint4"}, {"h", "half4"}}};

    std::vector<Topic> topics;
    for (const auto& [letters, pixel] : pixels) {
        const bool is_half = letters == "h";
        const std::string_view feature = is_half ? "cl_khr_fp16" : "";
        const std::string_view read = combined("read_image", letters);
        Topic reads{is_half ? "images/halves.cuh" : "images/read.cuh", nothing, overloaded, {}, feature};
        Topic writes{is_half ? "images/halves.cuh" : "images/write.cuh", nothing, overloaded, {}, feature};
        for (const auto& [kind, width] : kinds) {
            if (kind != "image1d_buffer_t") {
                reads.rows.push_back({read, spaced({pixel, kind, "sampler_t T"}), "int float", width});
            }
            reads.rows.push_back({read, spaced({pixel, kind, "T"}), "int", width});
            writes.rows.push_back({combined("write_image", letters), spaced({"void", kind, "T", pixel}), "int", width});
        }
        topics.insert(topics.end(), {reads, writes});
    }
    Topic questions{"images/image.cuh", nothing, overloaded, {
        {"get_image_height", "int image2d_t"},
        {"get_image_height", "int image2d_array_t"},
        {"get_image_height get_image_depth", "int image3d_t"},
        {"get_image_dim", "int2 image2d_t"},
        {"get_image_dim", "int2 image2d_array_t"},
        {"get_image_dim", "int4 image3d_t"},
        {"get_image_array_size", "size_t image1d_array_t"},
        {"get_image_array_size", "size_t image2d_array_t"}}};
    for (const auto& [kind, width] : kinds) {
        questions.rows.push_back({"get_image_width get_image_channel_order get_image_channel_data_type",
                                  spaced({"int", kind})});
    }
    topics.push_back(questions);
    return topics;
}
// clang-format on

} // namespace clc::rows
