#include "support/devices.hpp"
#include "support/process.hpp"

#include <png.h>

#include <cmath>
#include <complex>

using namespace test;

namespace {

constexpr int width = 203;
constexpr int height = 131;
constexpr int iterations = 200;

std::vector<unsigned char> read_rgb(const Path& file) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, file.c_str()) != 0);
    REQUIRE(image.width == width);
    REQUIRE(image.height == height);
    image.format = PNG_FORMAT_RGB;
    std::vector<unsigned char> rgb(std::size_t{3} * width * height);
    REQUIRE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr) != 0);
    return rgb;
}

/// One channel of the point's colour, from 0 to 255, in double precision on the CPU.
double reference(std::complex<double> c, double phase) {
    std::complex<double> z;
    for (int step = 0; step < iterations; ++step) {
        z = z * z + c;
        if (std::norm(z) > 65536) {
            const double time = std::max(step + 5 - std::log2(std::log2(std::norm(z))), 0.0);
            return 255 * (0.5 + 0.5 * std::cos((2.2 * std::log2(time + 1)) + phase)) *
                   std::min(time / 24, 1.0);
        }
    }
    return 0;
}

/// The share of channels that differ from the reference by more than rounding.
double share_wrong(const std::vector<unsigned char>& rgb, std::complex<double> centre,
                   double span) {
    int wrong = 0;
    auto channel = rgb.begin();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const std::complex<double> step(column + 0.5 - (width / 2.0),
                                            (height / 2.0) - row - 0.5);
            for (const double phase : {0.0, 0.6, 1.3}) {
                wrong += static_cast<int>(
                    std::abs(*channel++ - reference(centre + step * (span / width), phase)) > 1);
            }
        }
    }
    return wrong / static_cast<double>(rgb.size());
}

} // namespace

TEST_CASE("kiln-saxpy runs on every device", "[cli]") {
    FOR_EACH(subjects());
    const ScopedVariable device("KILN_DEVICE", subject.selector);
    CHECK(run({product("bin/kiln-saxpy")}).out ==
          "2 * x + 1 on " + subject.device().name() + ": 3 5 7 9\n");
}

TEST_CASE("kiln-mandelbrot draws what the CPU computes, on every device", "[cli]") {
    FOR_EACH(subjects());
    const Folder folder;
    const auto draw = [&](const std::string& centre, const std::string& span) {
        const Finished finished = run(
            {product("bin/kiln-mandelbrot"), "--device", subject.selector, "-o", folder / "m.png",
             "--width", std::to_string(width), "--height", std::to_string(height), "--samples", "1",
             "--iterations", std::to_string(iterations), "--centre", centre, "--span", span});
        CHECK_THAT(finished.out, has(subject.device().name()) && has(" ms "));
        return read_rgb(folder / "m.png");
    };
    // Orbits near the edge are chaotic, so a few points differ in single precision.
    const std::vector<unsigned char> whole = draw("-0.7,0.1", "3");
    CHECK(share_wrong(whole, {-0.7, 0.1}, 3) < 0.005);
    CHECK(share_wrong(whole, {-0.7, -0.1}, 3) > 0.1);
    CHECK(share_wrong(draw("0,1", "1e-9"), {0, 1}, 1e-9) < 0.005);
}

TEST_CASE("kiln-mandelbrot refuses wrong options, and a file that it can't write", "[cli]") {
    const std::string program = product("bin/kiln-mandelbrot");
    CHECK(run({program, "--width", "0"}).status == 2);
    CHECK(run({program, "--span", "nan"}).status == 2);
    const Finished finished =
        run({program, "--width", "8", "--height", "8", "-o", "/no/such/folder/m.png"});
    CHECK(finished.status == 1);
    CHECK_THAT(finished.err, has("can't write '/no/such/folder/m.png'"));
}
