#include "application_kernels.hpp"

#include "bench.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace bench {
namespace {

using kiln::Channels;
using kiln::Queue;

/// Soft shapes, edges and noise, from 0 to 1.
std::vector<float> picture(int width, int height, int channels = 1) {
    std::minstd_rand random(5);
    std::uniform_real_distribution<float> noise(0, 0.1f);
    std::vector<float> values;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width * channels; ++x) {
            const int column = x / channels;
            const float wave =
                std::sin(static_cast<float>(column + (40 * (x % channels))) * 0.011f) *
                std::cos(static_cast<float>(y) * 0.007f);
            const float tile = ((column / 200) + (y / 150)) % 2 == 0 ? 0.3f : 0;
            values.push_back(0.3f + (0.3f * wave) + tile + noise(random));
        }
    }
    return values;
}

kiln::Image image_of(const Queue& queue, int width, int height, Channels channels) {
    kiln::Image image = queue.create_image({width, height}, {.channels = channels});
    queue.upload(picture(width, height, static_cast<int>(channels)), image);
    return image;
}

kiln::Image photo(const Queue& queue, const Sizes& size, Channels channels = Channels::rgba) {
    return image_of(queue, size.width, size.height, channels);
}

template <class T = float> kiln::Buffer<T> zeros(const Queue& queue, int count) {
    return queue.upload(std::vector<T>(static_cast<std::size_t>(count)));
}

/// A bell whose weights add up to 1.
kiln::Buffer<float> bell(const Queue& queue, int count) {
    std::vector<float> weights;
    for (int at = 0; at < count; ++at) {
        const float distance =
            static_cast<float>((2 * at) + 1 - count) * 2 / static_cast<float>(count);
        weights.push_back(std::exp(-distance * distance));
    }
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0f);
    std::ranges::for_each(weights, [&](float& weight) { weight /= sum; });
    return queue.upload(weights);
}

/// The sine of each projection's angle, plus `phase` half turns.
kiln::Buffer<float> sines(const Queue& queue, const Sizes& size, double phase) {
    std::vector<float> values(static_cast<std::size_t>(size.scan));
    for (std::size_t at = 0; at < values.size(); ++at) {
        values[at] = static_cast<float>(
            std::sin(std::numbers::pi * ((static_cast<double>(at) / size.scan) + phase)));
    }
    return queue.upload(values);
}

auto contents(const Queue& queue, const kiln::Image& image) {
    return [=] { return queue.download<float>(image); };
}

template <class T> auto contents(const Queue& queue, const kiln::Buffer<T>& buffer) {
    return [=] {
        const std::vector<T> values = queue.download(buffer);
        return std::vector<float>(values.begin(), values.end());
    };
}

Workload wavelets(const Queue& queue, const Sizes& size) {
    const kiln::Image coarse = photo(queue, size);
    return {{{size.width, size.height}, {16, 16}},
            {photo(queue, size), coarse, photo(queue, size), size.width, size.height, 2, 0.5f,
             bell(queue, 25)},
            contents(queue, coarse)};
}

Workload sharpen(const Queue& queue, const Sizes& size) {
    constexpr int radius = 12;
    constexpr int block = 256;
    const kiln::Image out = photo(queue, size);
    return {{{size.width, size.height}, {block, 1}},
            {photo(queue, size), out, bell(queue, (2 * radius) + 1), radius, size.width,
             size.height, block, kiln::local<float>(block + (2 * radius))},
            contents(queue, out)};
}

Workload demosaic(const Queue& queue, const Sizes& size) {
    constexpr unsigned bayer_pattern = 0x94949494;
    const kiln::Image out = photo(queue, size);
    // The kernel sets only the green channel of every pixel.
    const auto greens = [all = contents(queue, out)] {
        std::vector<float> values = all();
        for (std::size_t at = 0; at < values.size(); ++at) {
            values[at] = at % 4 == 1 ? values[at] : 0;
        }
        return values;
    };
    return {{{size.width, size.height}, {16, 16}},
            {photo(queue, size, Channels::r), out, size.width, size.height, bayer_pattern,
             kiln::local<float>(std::size_t{22} * 22)},
            greens};
}

Workload recursive_blur(const Queue& queue, const Sizes& size) {
    using Bound = kiln::Vec<float, 4>;
    const kiln::Buffer<float> out = zeros(queue, size.width * size.height * 4);
    return {{size.width, 64},
            {queue.upload(picture(size.width, size.height, 4)), out, size.width, size.height,
             0.085f, -0.001f, 0.119f, -0.043f, -1.424f, 0.507f, 0.52f, 0.48f, Bound{1, 1, 1, 1},
             Bound{}},
            contents(queue, out)};
}

Workload backproject(const Queue& queue, const Sizes& size) {
    const kiln::Buffer<float> slice = zeros(queue, size.scan * size.scan);
    return {{{size.scan, size.scan}, {16, 16}},
            {image_of(queue, size.scan, size.scan, Channels::r), slice, sines(queue, size, 0),
             sines(queue, size, 0.5), 0, 0, 0, size.scan, static_cast<float>(size.scan) / 2},
            contents(queue, slice)};
}

Workload median(const Queue& queue, const Sizes& size) {
    constexpr int margin = 4;
    const kiln::Buffer<float> out = zeros(queue, (size.width + margin) * (size.height + margin));
    return {{{size.width, size.height}, {32, 8}},
            {queue.upload(picture(size.width + margin, size.height + margin)), out},
            contents(queue, out)};
}

Workload denoise(const Queue& queue, const Sizes& size) {
    const int side = size.patch;
    const kiln::Buffer<float> out = zeros(queue, side * side);
    return {{{side, side}, {16, 16}},
            {image_of(queue, side, side, Channels::r), out,
             kiln::Sampler{.normalized = true, .addressing = kiln::Addressing::mirrored_repeat}, 10,
             3, 100.0f, 0.0f, bell(queue, 49)},
            contents(queue, out)};
}

Workload backproject_in_tiles(const Queue& queue, const Sizes& size) {
    const float axis = static_cast<float>(size.scan) / 2;
    const kiln::Buffer<float> slice = zeros(queue, size.scan * size.scan);
    return {{{size.scan / 2, size.scan / 2}, {16, 16}},
            {size.scan, size.scan, axis, slice, image_of(queue, size.scan, size.scan, Channels::r),
             0.0f, 0.0f, sines(queue, size, 0.5), sines(queue, size, 0),
             queue.upload(std::vector(static_cast<std::size_t>(size.scan), axis)),
             kiln::local<float>(768)},
            contents(queue, slice)};
}

Workload convolve(const Queue& queue, const Sizes& size) {
    const kiln::Buffer<float> out = zeros(queue, size.width * size.height);
    return {{{size.width, size.height, 1}, {32, 8, 1}},
            {queue.upload(picture(size.width, size.height)), out, bell(queue, 49), 7, 7, size.width,
             size.height, 1},
            contents(queue, out)};
}

Workload histogram(const Queue& queue, const Sizes& size) {
    constexpr int bins = 256;
    constexpr int groups = 256;
    const kiln::Buffer<int> counts = zeros<int>(queue, bins);
    return {{groups * 256, 256},
            {queue.upload(picture(size.width, size.height, 4)), size.width * size.height * 4, 0.0f,
             1.0f, 0, counts, zeros(queue, bins + 1), bins, zeros<int>(queue, bins * groups),
             zeros<int>(queue, 1), kiln::local<int>(bins)},
            contents(queue, counts)};
}

} // namespace

std::vector<ApplicationKernel> application_kernels() {
    const std::string darktable = "darktable/usr/share/darktable/kernels/";
    const std::string ufo = "ufo-filters-data/usr/share/ufo/";
    const std::string silx = "python3-silx/usr/lib/python3/dist-packages/silx/resources/opencl/";
    return {{"eaw_decompose", darktable + "atrous.cl", wavelets},
            {"sharpen_hblur", darktable + "sharpen.cl", sharpen},
            {"ppg_demosaic_green", darktable + "demosaic_ppg.cl", demosaic},
            {"gaussian_column_4c", darktable + "gaussian.cl", recursive_blur},
            {"backproject_tex", ufo + "backproject.cl", backproject},
            {"filter_inner", ufo + "median.cl", median, {{"MEDIAN_BOX_SIZE", 5}}},
            {"nlm_noise_reduction", ufo + "nlm.cl", denoise},
            {"backproj_kernel", silx + "backproj.cl", backproject_in_tiles},
            {"convol_2D_XY", silx + "convolution.cl", convolve},
            {"histogram", silx + "image/histogram.cl", histogram}};
}

std::filesystem::path corpus_file(const ApplicationKernel& kernel) {
    std::filesystem::path file = product_file("corpus/" + kernel.file);
    if (!exists(file)) {
        throw Skipped("it needs " + file.string() + "; run scripts/fetch-corpus");
    }
    return file;
}

bool agree(const std::vector<float>& actual, const std::vector<float>& expected, double tolerance) {
    double error = 0;
    double size = 0;
    for (std::size_t at = 0; at < expected.size(); ++at) {
        error += std::pow(actual.at(at) - expected[at], 2);
        size += std::pow(expected[at], 2);
    }
    return size > 0 && std::sqrt(error / size) < tolerance;
}

} // namespace bench
