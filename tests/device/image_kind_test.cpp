// The images beyond planes and volumes of red, green, blue and alpha.
#include "support/devices.hpp"
#include "support/process.hpp"

#include <cmath>

using namespace test;

namespace {

using kiln::Channels;
using kiln::ChannelType;
using kiln::ImageKind;
using Colour = std::array<float, 4>;

/// A kind of image, with how a kernel finds the pixel `i` of one with 24.
struct KindOfImage {
    ImageKind kind;
    std::string coordinates;

    kiln::Image create(const kiln::Queue& queue, kiln::ImageFormat format) const {
        switch (kind) {
        case ImageKind::image1d_buffer:
            return queue.create_image(queue.allocate<std::byte>(24 * format.pixel_size()), format);
        case ImageKind::image1d_array:
            return queue.create_image_array(8, 3, format);
        case ImageKind::image2d_array:
            return queue.create_image_array({4, 2}, 3, format);
        case ImageKind::image1d:
            return queue.create_image(24, format);
        default:
            return queue.create_image(
                kind == ImageKind::image2d ? kiln::Extent(8, 3) : kiln::Extent(4, 2, 3), format);
        }
    }
};

const std::vector<KindOfImage> kinds_of_image{
    {ImageKind::image1d, "i"},
    {ImageKind::image1d_buffer, "i"},
    {ImageKind::image1d_array, "(int2)(i % 8, i / 8)"},
    {ImageKind::image2d, "(int2)(i % 8, i / 8)"},
    {ImageKind::image2d_array, "(int4)(i % 4, i / 4 % 2, i / 8, 0)"},
    {ImageKind::image3d, "(int4)(i % 4, i / 4 % 2, i / 8, 0)"}};

kiln::Program program_for(const Subject& subject, const KindOfImage& kind, const std::string& text,
                          const std::string& standard = "") {
    return subject.device().build(
        kiln::Source::from_text(text),
        {.defines = {{"IMAGE", to_string(kind.kind)}, {"AT", kind.coordinates}},
         .standard = standard});
}

/// Null, with a skip noted, if a driver doesn't have the format.
kiln::Image create_or_skip(const Subject& subject, const KindOfImage& kind,
                           kiln::ImageFormat format) try {
    return kind.create(subject.device().queue(), format);
} catch (const kiln::ArgumentError&) {
    if (subject.translates()) {
        throw;
    }
    skip(std::string("images of ") + to_string(format.channels) + " on " + subject.device().name());
    return {};
}

/// What the specification says that a kernel sees of four bytes of unorm8.
Colour colour_of(const std::uint8_t* bytes, Channels order) {
    std::array places{0, 1, 2, 3};
    places = order == Channels::bgra || order == Channels::sbgra ? std::array{2, 1, 0, 3} : places;
    places = order == Channels::argb ? std::array{1, 2, 3, 0} : places;
    Colour colour{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const double value = bytes[places.at(channel)] / 255.0;
        const double linear =
            value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        colour.at(channel) =
            static_cast<float>(order >= Channels::srgba && channel < 3 ? linear : value);
    }
    return colour;
}

std::vector<std::uint8_t> varied_bytes() {
    std::vector<std::uint8_t> bytes = counting<std::uint8_t>(96);
    for (std::uint8_t& byte : bytes) {
        byte = static_cast<std::uint8_t>(byte * 37);
    }
    return bytes;
}

} // namespace

TEST_CASE("Every kind of image is read and written in every order of channels", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const KindOfImage kind = GENERATE(from_range(kinds_of_image));
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel = program_for(subject, kind, R"(
        #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
        kernel void k(read_only IMAGE from, write_only IMAGE to, global float4* seen) {
            const int i = get_global_id(0);
            write_imagef(to, AT, seen[i] = read_imagef(from, AT));
        })")
                                    .kernel("k");
    const std::vector<std::uint8_t> bytes = varied_bytes();
    for (const Channels order :
         {Channels::rgba, Channels::bgra, Channels::argb, Channels::srgba, Channels::sbgra}) {
        INFO(to_string(kind.kind) << ' ' << to_string(order));
        const kiln::Image from = create_or_skip(subject, kind, {order, ChannelType::unorm8});
        if (!from) {
            continue;
        }
        const kiln::Image to = kind.create(queue, from.format());
        const kiln::Image copy = kind.create(queue, from.format());
        const kiln::Buffer<float> seen = queue.allocate<float>(96);
        queue.upload(bytes, from);
        queue.launch(kernel, {.global = 24}, from, to, seen);
        queue.copy(to, copy);
        CHECK(from.kind() == kind.kind);
        CHECK(from.width() * from.height() * from.depth() * from.layers() == 24);
        if (order < Channels::srgba || has_features(subject, {"cl_khr_srgb_image_writes"})) {
            CHECK(queue.download<std::uint8_t>(copy) == bytes);
        }
        const std::vector<float> actual = queue.download(seen);
        for (std::size_t at = 0; at < actual.size(); ++at) {
            // An sRGB colour may be off by half a step of its bytes.
            const float margin = order >= Channels::srgba ? 0.004f : 1e-6f;
            REQUIRE(actual[at] ==
                    Approx(colour_of(&bytes[at / 4 * 4], order).at(at % 4)).margin(margin));
        }
    }
}

TEST_CASE("A kernel sees its own writes to a read_write image, of any kind and size of pixel",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    if (!has_features(subject, {"__opencl_c_read_write_images"})) {
        return;
    }
    const KindOfImage kind = GENERATE(from_range(kinds_of_image));
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel = program_for(subject, kind, R"(
        int4 change(read_write IMAGE image, int i) {
            write_imagei(image, AT, read_imagei(image, AT) * -2);
            atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
            return read_imagei(image, AT);
        }
        kernel void k(read_write IMAGE image, global int4* seen) {
            seen[get_global_id(0)] = change(image, get_global_id(0));
        })",
                                            "CL3.0")
                                    .kernel("k");
    const auto check = [&]<class T>(Channels order, ChannelType type, T /*channel*/) {
        const kiln::Image image = create_or_skip(subject, kind, {order, type});
        if (!image) {
            return;
        }
        INFO(to_string(kind.kind) << ' ' << to_string(order) << ' ' << to_string(type));
        const std::size_t channels = image.format().channel_count();
        std::vector<T> pixels = counting<T>(24 * channels);
        const kiln::Buffer<int> seen = queue.allocate<int>(96);
        queue.upload(pixels, image);
        queue.launch(kernel, {.global = 24}, image, seen);
        std::vector<int> expected;
        for (std::size_t at = 0; at < 96; ++at) {
            const int doubled = -2 * static_cast<int>((at / 4 * channels) + (at % 4));
            const int missing = at % 4 == 3 ? 1 : 0;
            expected.push_back(at % 4 < channels
                                   ? std::max<int>(doubled, std::numeric_limits<T>::min())
                                   : missing);
        }
        CHECK(queue.download(seen) == expected);
        CHECK(queue.download<T>(image).back() == expected[92 + channels - 1]);
    };
    check(Channels::rgba, ChannelType::int8, std::int8_t{});
    check(Channels::rgba, ChannelType::int32, std::int32_t{});
    // Drivers differ on the channels that a pixel lacks.
    if (subject.translates()) {
        check(Channels::r, ChannelType::int8, std::int8_t{});
        check(Channels::r, ChannelType::int16, std::int16_t{});
        check(Channels::rg, ChannelType::int32, std::int32_t{});
    }
}

TEST_CASE("A sampler filters inside a row or a layer, and never between layers", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Program program = subject.device().build(kiln::Source::from_text(R"(
        constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
        constant sampler_t around = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
        constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
        kernel void k(image1d_t line, image1d_array_t lines, image2d_array_t planes, global float* out) {
            const float results[] = {
                read_imagef(line, border, 2.0f).x, read_imagef(line, border, 24.0f).x,
                read_imagef(line, around, 0.0f).x, read_imagef(line, edge, 99).x,
                read_imagef(lines, border, (float2)(1.0f, 1.4f)).x, read_imagef(lines, around, (float2)(1.0f, 7.0f)).x,
                read_imagef(lines, edge, (int2)(2, -3)).x,
                read_imagef(planes, border, (float4)(1.0f, 1.0f, 1.6f, 0)).x,
                read_imagef(planes, edge, (int4)(9, 0, 5, 0)).x,
                get_image_width(line), get_image_array_size(lines), get_image_width(lines),
                get_image_array_size(planes), get_image_dim(planes).y};
            for (int at = 0; at < 14; ++at) out[at] = results[at];
        })"));
    std::vector<kiln::Image> images;
    std::vector<float> pixels;
    for (const float number : counting<float>(24)) {
        pixels.insert(pixels.end(), 4, number);
    }
    for (const std::size_t kind : {0U, 2U, 4U}) {
        queue.upload(pixels, images.emplace_back(kinds_of_image[kind].create(queue, {})));
    }
    const kiln::Buffer<float> out = queue.allocate<float>(14);
    queue.launch(program.kernel("k"), {.global = 1}, images[0], images[1], images[2], out);
    CHECK(queue.download(out) ==
          std::vector<float>{1.5, 11.5, 11.5, 23, 8.5, 19.5, 2, 18.5, 19, 24, 3, 8, 3, 2});
    CHECK_THAT(error_from<kiln::ArgumentError>([&] {
                   queue.launch(program.kernel("k"), {.global = 1}, images[0], images[2], images[2],
                                out);
               }).what(),
               has("image1d_array_t") && has("an array of 3 4 x 2 images"));
}

TEST_CASE("A buffer image is its buffer's memory, and holds halves", "[device]") {
    FOR_EACH(opencl_c_subjects());
    if (!has_features(subject, {"cl_khr_fp16"})) {
        return;
    }
    const kiln::Queue queue = subject.device().queue();
    const kiln::Program program = subject.device().build(kiln::Source::from_text(R"(
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        kernel void k(image1d_buffer_t from, write_only image1d_buffer_t to) {
            const int i = get_global_id(0);
            write_imageh(to, i, read_imageh(from, get_image_width(from) - 1 - i).wzyx * 0.5h);
        })"));
    std::vector<kiln::half> halves;
    for (const double number : counting<double>(2048)) {
        halves.emplace_back(number);
    }
    const kiln::Buffer<float> out = queue.allocate<float>(1024);
    kiln::Graph graph = subject.device().create_graph();
    graph.launch(program.kernel("k"), {.global = 256},
                 queue.create_image(queue.upload(halves).slice(1024, 1024),
                                    {Channels::rgba, ChannelType::float16}),
                 queue.create_image(out));
    queue.replay(graph);
    const std::vector<float> actual = queue.download(out);
    for (std::size_t at = 0; at < actual.size(); ++at) {
        REQUIRE(actual[at] == static_cast<float>(2047 - at) / 2);
    }
}

TEST_CASE("Intel's block functions read and write a plane's bytes", "[device]") {
    FOR_EACH(opencl_c_subjects());
    if (subject.is_opencl() && !subject.device().info().vendor.starts_with("Intel")) {
        // PoCL 5 names the extension, but fails this.
        skip("Intel's block functions for images on " + subject.selector);
        return;
    }
    const kiln::Queue queue = subject.device().queue();
    const kiln::Program program = subject.device().build(kiln::Source::from_text(R"(
        __attribute__((intel_reqd_sub_group_size(8))) kernel void k(image2d_t from, write_only image2d_t to) {
            intel_sub_group_block_write2(to, (int2)(0, 0), intel_sub_group_block_read2(from, (int2)(4, 1)));
        })"));
    const kiln::Image from = queue.create_image({9, 3}, {Channels::r, ChannelType::uint32});
    const kiln::Image to = queue.create_image({8, 2}, from.format());
    queue.upload(counting<std::uint32_t>(27), from);
    queue.launch(program.kernel("k"), {.global = 8, .local = 8}, from, to);
    CHECK(queue.download<std::uint32_t>(to) == std::vector<std::uint32_t>{10, 11, 12, 13, 14, 15,
                                                                          16, 17, 19, 20, 21, 22,
                                                                          23, 24, 25, 26});
}

TEST_CASE("An image that can't be made is refused with the reason", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto message = [](const auto& work) {
        return std::string(error_from<kiln::ArgumentError>(work).what());
    };
    CHECK_THAT(message([&] { queue.create_image(4, {Channels::bgra, ChannelType::float32}); }),
               has("a type of 8 bits"));
    CHECK_THAT(message([&] { queue.create_image(4, {Channels::srgba, ChannelType::uint8}); }),
               has("take unorm8"));
    CHECK_THAT(message([&] { queue.create_image_array({2, 2, 2}, 2); }),
               has("one or two positive counts"));
    CHECK_THAT(message([&] { queue.create_image_array(2, 0); }), has("layers, but got 0"));
    CHECK_THAT(message([&] { queue.create_image(queue.allocate<float>(6)); }),
               has("the other side has 24"));
    CHECK_THAT(message([&] { queue.create_image(queue.allocate<int>(8)); }), has("as int"));
    CHECK_THAT(message([&] { queue.create_image(queue.allocate<float>(9).slice(1, 8)); }),
               has("must start at a multiple of"));
    CHECK_THAT(message([&] { queue.create_image(kiln::Buffer<float>()); }), has("but got 0"));
}

TEST_CASE("kiln run makes each kind of image from its parameter's type", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    const Path file = folder.write("k.cl", R"(
        kernel void k(write_only image1d_array_t lines, write_only image1d_buffer_t row) {
            write_imageui(lines, (int2)(2, 1), (uint4)(7));
            write_imageui(row, 1, (uint4)(1, 2, 3, 4));
        })");
    const Finished result = run_kiln({"run", file, "k", "--global", "1", "lines=r-uint32:zeros:3,2",
                                      "row=rgba-uint8:zeros:2", "--print", "lines", "--print",
                                      "row", "--device", subject.selector});
    INFO(result.err);
    CHECK(result.out == "0 0 0 0 0 7\n0 0 0 0 1 2 3 4\n");
}
