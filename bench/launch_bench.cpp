#include "bench.hpp"

#include <algorithm>

namespace bench {
namespace {

Measurement launch(Setup& setup, bool translated) {
    // Few enough that the sum of the counts stays exact in a float.
    constexpr int launches = 4000;
    constexpr int items = 256;
    constexpr int sum_of_counts = launches * (launches - 1) / 2;
    const std::vector<float> ones(items, 1);
    const std::vector<float> zeros(items, 0);
    const std::vector<float> expected(items, sum_of_counts);
    RawDevice& raw = *setup.raw;
    const std::string name = "bench_saxpy" + raw.extension();

    const kiln::Queue queue = setup.device.queue();
    const kiln::Kernel kernel =
        setup.device
            .build("bench_saxpy" + kiln_extension(setup, translated), {.defines = {{"SEED", 0}}})
            .kernel("saxpy");
    const kiln::Buffer<float> x = queue.upload(ones);
    const auto with_kiln = [&] {
        const kiln::Buffer<float> y = queue.upload(zeros);
        const double time = milliseconds_of([&] {
            for (int round = 0; round < launches; ++round) {
                queue.launch(kernel, {.global = items}, static_cast<float>(round), x, y, items);
            }
            queue.finish();
        });
        require(queue.download(y) == expected, "Kiln's sum");
        return time * 1e3 / launches;
    };

    const RawDevice::Kernel raw_kernel =
        raw.build("#define SEED 0\n" + embedded_text(name), "saxpy", false);
    const RawDevice::Buffer raw_x = raw.upload(std::as_bytes(std::span(ones)));
    const auto by_hand = [&] {
        const RawDevice::Buffer y = raw.upload(std::as_bytes(std::span(zeros)));
        float a = 0;
        const RawDevice::Launch call{raw_kernel, {items, 1}, {items, 1}, {a, raw_x, y, items}};
        const double time = milliseconds_of([&] { raw.launch(call, launches, &a); });
        std::vector<float> result(items);
        raw.download(y, std::as_writable_bytes(std::span(result)));
        require(result == expected, "the baseline's sum");
        return time * 1e3 / launches;
    };
    const int rounds = setup.device.type() == kiln::DeviceType::gpu ? 61 : 15;
    return compare("us", raw.name(), rounds, with_kiln, by_hand);
}

Measurement mandelbrot(Setup& setup) {
    using Pixel = kiln::Vec<std::uint8_t, 4>;
    const bool is_gpu = setup.device.type() == kiln::DeviceType::gpu;
    const int width = is_gpu ? 3840 : 320;
    const int height = is_gpu ? 2160 : 240;
    const float x = -0.7453f;
    const float y = 0.1127f;
    const float pixel_size = 0.0105f / static_cast<float>(width);
    const int iterations = 1000;
    const std::vector<Pixel> blank(static_cast<std::size_t>(width) *
                                   static_cast<std::size_t>(height));
    RawDevice& raw = *setup.raw;
    const std::string name = "mandelbrot" + raw.extension();

    const kiln::Queue queue = setup.device.queue();
    const kiln::Kernel kernel =
        setup.device.build(name, {.defines = {{"REAL", "float"}, {"SAMPLES", 2}}})
            .kernel("mandelbrot");
    const kiln::Buffer<Pixel> pixels = queue.upload(blank);
    const auto with_kiln = [&] {
        queue.launch(kernel, {.global = {width, height}, .local = {16, 16}}, pixels, width, height,
                     x, y, pixel_size, iterations);
        queue.finish();
    };

    const RawDevice::Buffer raw_pixels = raw.upload(std::as_bytes(std::span(blank)));
    const RawDevice::Launch call{
        raw.build("#define REAL float\n#define SAMPLES 2\n" + embedded_text(name), "mandelbrot",
                  false),
        {static_cast<std::size_t>(width), static_cast<std::size_t>(height)},
        {16, 16},
        {raw_pixels, width, height, x, y, pixel_size, iterations}};

    Measurement result = compare(
        "ms", raw.name(), is_gpu ? 41 : 11, [&] { return milliseconds_of(with_kiln); },
        [&] { return milliseconds_of([&] { raw.launch(call, 1, nullptr); }); });
    std::vector<Pixel> expected = blank;
    raw.download(raw_pixels, std::as_writable_bytes(std::span(expected)));
    require(std::ranges::all_of(expected, [](const Pixel& pixel) { return pixel[3] == 255; }),
            "the baseline's picture");
    require(queue.download(pixels) == expected, "Kiln's picture");
    return result;
}

} // namespace

std::vector<Benchmark> launch_benchmarks() {
    return {{"launch", [](Setup& setup) { return launch(setup, false); }},
            {"launch/translated", [](Setup& setup) { return launch(setup, true); }},
            {"mandelbrot", mandelbrot}};
}

} // namespace bench
