#include "support/devices.hpp"

#include <cmath>
#include <cstring>

using namespace test;

namespace {

using kiln::ChannelType;
using Pixel = kiln::Vec<float, 4>;

/// OpenCL promises only formats with four channels.
kiln::Image image_if_present(const Subject& subject, const kiln::Extent& extent,
                             kiln::ImageFormat format) {
    try {
        return subject.device().queue().create_image(extent, format);
    } catch (const kiln::ArgumentError&) {
        REQUIRE((format.channels != kiln::Channels::rgba && !subject.translates()));
        skip("some image formats, which " + subject.selector + " doesn't have");
        return {};
    }
}

/// `stored` are four numbers as the host has them, and `seen` the same as a kernel has them.
/// Writing `beyond` must give the last two.
template <class T> struct FormatCase {
    ChannelType type;
    int kind;
    std::array<T, 4> stored;
    std::array<double, 4> seen;
    std::array<double, 2> beyond;
};

template <class T>
void check_format(const Subject& subject, kiln::Channels channels, const FormatCase<T>& format) {
    INFO("type " << static_cast<int>(format.type) << " with " << static_cast<int>(channels)
                 << " channels");
    const kiln::Queue queue = subject.device().queue();
    const kiln::Image image = image_if_present(subject, {5, 3}, {channels, format.type});
    if (!image) {
        return;
    }
    std::vector<T> stored;
    std::vector<double> seen;
    std::vector<double> written;
    for (std::size_t at = 0; at < std::size_t{15} * 4; ++at) {
        const std::size_t choice = ((at / 4) + at) % 4;
        const bool exists = at % 4 < image.format().channel_count();
        stored.insert(stored.end(), exists ? 1 : 0, format.stored[choice]);
        seen.push_back(exists ? format.seen[choice] : static_cast<double>(at % 4 == 3));
        written.push_back(choice < 2 ? format.seen[choice] : format.beyond[choice - 2]);
    }
    queue.upload(stored, image);
    const kiln::Buffer<double> out = queue.allocate<double>(seen.size());
    queue.launch(subject.kernel("images", "read_pixels"), {.global = {5, 3}}, image, format.kind,
                 out);
    const auto is_close = [](double a, double b) { return std::abs(a - b) < 1e-6; };
    std::vector<double> read = queue.download(out);
    // PoCL gives a missing integer alpha as 0.
    for (std::size_t at = 3;
         !subject.translates() && channels != kiln::Channels::rgba && at < read.size(); at += 4) {
        read[at] = 1;
    }
    CAPTURE(read);
    CHECK(std::ranges::equal(read, seen, is_close));

    queue.upload(std::vector<T>(stored.size()), image);
    queue.launch(subject.kernel("images", "write_pixels"), {.global = {5, 3}}, image, format.kind,
                 queue.upload(written));
    const std::vector<T> result = queue.download<T>(image);
    CAPTURE(result);
    CHECK(std::memcmp(result.data(), stored.data(), image.size_bytes()) == 0);
}

/// The pixel that a whole coordinate names; -1 for the border.
int address(kiln::Addressing mode, int at, int size) {
    const int turn = ((at % (2 * size)) + (2 * size)) % (2 * size);
    switch (mode) {
    case kiln::Addressing::repeat:
        return turn % size;
    case kiln::Addressing::mirrored_repeat:
        return turn < size ? turn : (2 * size) - 1 - turn;
    case kiln::Addressing::clamp:
        return at >= 0 && at < size ? at : -1;
    default:
        return std::clamp(at, 0, size - 1);
    }
}

/// The first channel of an image whose floats count up from 0. `point` counts pixels.
double sampled(const kiln::Image& image, const kiln::Sampler& sampler, const Pixel& point) {
    const std::array sizes{image.width(), image.height(), image.depth()};
    const bool is_linear = sampler.filter == kiln::Filter::linear;
    double sum = 0;
    for (unsigned corner = 0; corner < (is_linear ? 1U << image.dimensions() : 1U); ++corner) {
        double weight = 1;
        int index = 0;
        for (std::size_t axis = image.dimensions(); axis-- > 0;) {
            const double position = point[axis] - (is_linear ? 0.5 : 0);
            const int side = static_cast<int>((corner >> axis) & 1U);
            const int size = static_cast<int>(sizes.at(axis));
            const int pixel =
                address(sampler.addressing, static_cast<int>(std::floor(position)) + side, size);
            weight *= is_linear ? std::abs(1 - side - (position - std::floor(position))) : 1;
            weight *= pixel < 0 ? 0 : 1;
            index = (index * size) + pixel;
        }
        sum += weight * index * 4;
    }
    return sum;
}

} // namespace

TEST_CASE("Kernels read and write images of every format, and writes saturate", "[device]") {
    FOR_EACH(opencl_c_subjects());
    using kiln::half;
    for (const auto channels : {kiln::Channels::r, kiln::Channels::rg, kiln::Channels::rgba}) {
        const auto check = [&]<class T>(const FormatCase<T>& format) {
            check_format(subject, channels, format);
        };
        check(FormatCase<std::int8_t>{
            ChannelType::snorm8, 0, {0, 50, -127, 127}, {0, 50 / 127.0, -1, 1}, {-1, 3}});
        check(FormatCase<std::int16_t>{
            ChannelType::snorm16, 0, {0, -9, -32767, 32767}, {0, -9 / 32767.0, -1, 1}, {-1, 3}});
        check(FormatCase<std::uint8_t>{
            ChannelType::unorm8, 0, {1, 51, 0, 255}, {1 / 255.0, 0.2, 0, 1}, {-3, 3}});
        check(FormatCase<std::uint16_t>{
            ChannelType::unorm16, 0, {1, 13107, 0, 65535}, {1 / 65535.0, 0.2, 0, 1}, {-3, 3}});
        check(FormatCase<std::int8_t>{
            ChannelType::int8, 1, {-1, 5, -128, 127}, {-1, 5, -128, 127}, {-300, 300}});
        check(FormatCase<std::int16_t>{
            ChannelType::int16, 1, {-1, 5, -32768, 32767}, {-1, 5, -32768, 32767}, {-1e6, 1e6}});
        check(FormatCase<int>{ChannelType::int32,
                              1,
                              {-1, 5, INT32_MIN, INT32_MAX},
                              {-1, 5, INT32_MIN, INT32_MAX},
                              {-1e10, 1e10}});
        check(FormatCase<std::uint8_t>{
            ChannelType::uint8, 2, {1, 200, 0, 255}, {1, 200, 0, 255}, {0, 300}});
        check(FormatCase<std::uint16_t>{
            ChannelType::uint16, 2, {1, 200, 0, 65535}, {1, 200, 0, 65535}, {0, 1e6}});
        check(FormatCase<unsigned>{
            ChannelType::uint32, 2, {1, 200, 0, UINT32_MAX}, {1, 200, 0, UINT32_MAX}, {0, 1e10}});
        check(FormatCase<half>{ChannelType::float16,
                               0,
                               {half(0.5f), half(-3.0f), half(0.0f), half(2048.0f)},
                               {0.5, -3, 0, 2048},
                               {0, 2048.25}});
        check(FormatCase<float>{
            ChannelType::float32, 0, {0.5f, -3, 0, 0x1p100f}, {0.5, -3, 0, 0x1p100}, {0, 0x1p100}});
    }
}

TEST_CASE("Every sampler addresses and filters as specified", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const bool is_volume = GENERATE(false, true);
    const kiln::Image image =
        queue.create_image(is_volume ? kiln::Extent(8, 4, 2) : kiln::Extent(8, 4));
    queue.upload(counting<float>(image.size_bytes() / sizeof(float)), image);
    const std::vector<Pixel> points{{2.25f, 1.75f, 0.75f},
                                    {0.25f, 3.75f, 1.25f},
                                    {-2.25f, 0.5f, 0.5f},
                                    {9.75f, 5.25f, 2.75f},
                                    {7.75f, -0.25f, -0.75f}};
    for (int code = 0; code < 16; ++code) {
        const kiln::Sampler sampler{code % 2 == 1, static_cast<kiln::Addressing>(1 + (code / 4)),
                                    static_cast<kiln::Filter>(code / 2 % 2)};
        if (sampler.addressing >= kiln::Addressing::repeat && !sampler.normalized) {
            continue;
        }
        std::vector<Pixel> given = points;
        for (Pixel& point : given) {
            point = sampler.normalized ? Pixel{point[0] / 8, point[1] / 4, point[2] / 2} : point;
        }
        const kiln::Buffer<Pixel> buffer = queue.upload(given);
        queue.launch(subject.kernel("images", is_volume ? "sample_volume" : "sample_plane"),
                     {.global = points.size()}, image, sampler, buffer);
        const std::vector<Pixel> results = queue.download(buffer);
        for (std::size_t at = 0; at < points.size(); ++at) {
            CAPTURE(is_volume, code, at, results[at][0]);
            CHECK(std::abs(results[at][0] - sampled(image, sampler, points[at])) < 0.01);
        }
    }
}

TEST_CASE("Volumes are written by kernels, and copied to and from buffers and each other",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto volume = [&] { return queue.create_image({3, 5, 2}); };
    const kiln::Image first = volume();
    const kiln::Image second = volume();
    const kiln::Buffer<float> numbers = queue.upload(counting<float>(124));
    const kiln::Buffer<int> facts = queue.allocate<int>(8);
    queue.copy(numbers.slice(4), first);
    queue.launch(subject.kernel("images", "shift_volume"), {.global = {3, 5, 2}}, first, second,
                 facts);
    queue.copy(second, first);
    queue.copy(first, numbers.slice(4));

    std::vector<float> expected = counting<float>(124);
    expected.erase(expected.begin() + 4, expected.begin() + 64);
    expected.resize(124);
    CHECK(queue.download(numbers) == expected);
    CHECK(queue.download(facts) == std::vector{3, 5, 2, 0, 2, 1, 1, 3});
}

TEST_CASE("An image or a sampler that doesn't fit is refused", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Image image = queue.create_image({4, 2});
    const kiln::Kernel kernel = subject.kernel("images", "sample_volume");
    const auto refusal = [](const auto& work) { return message_from<kiln::ArgumentError>(work); };
    const auto launch = [&](const auto& first, const auto& second) {
        return refusal([&] { queue.launch(kernel, {.global = 1}, first, second, nullptr); });
    };
    CHECK_THAT(refusal([&] { queue.create_image({4, 1 << 30}); }),
               has("pixels in y, but got 1073741824"));
    CHECK_THAT(refusal([&] { queue.create_image(-4); }), has("one to three positive"));
    CHECK_THAT(refusal([&] { queue.upload(std::vector<float>(8), image); }),
               has("128 bytes, but the other side has 32"));
    CHECK_THAT(refusal([&] { queue.download<int>(image); }),
               has("a 4 x 2 image of rgba float32 as int"));
    CHECK_THAT(refusal([&] { queue.copy(image, queue.create_image({2, 4})); }),
               has("must be alike"));
    CHECK_THAT(launch(image, kiln::Sampler()), has("'read_only image3d_t', but got a 4 x 2 image"));
    CHECK_THAT(launch(kiln::Image(), kiln::Sampler()), has("an empty Image"));
    CHECK_THAT(launch(queue.allocate<float>(4), kiln::Sampler()), has("pass an Image"));
    CHECK_THAT(launch(queue.create_image({2, 2, 2}), 5), has("pass a Sampler"));
    CHECK_THAT(launch(queue.create_image({2, 2, 2}),
                      kiln::Sampler{.addressing = kiln::Addressing::repeat}),
               has("needs normalised coordinates"));
}
