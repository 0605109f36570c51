#include "support/devices.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

using namespace test;

namespace {

constexpr int picture_width = 203;
constexpr int picture_height = 131;
constexpr int iterations = 200;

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
    for (int row = 0; row < picture_height; ++row) {
        for (int column = 0; column < picture_width; ++column) {
            const std::complex<double> step(column + 0.5 - (picture_width / 2.0),
                                            (picture_height / 2.0) - row - 0.5);
            for (const double phase : {0.0, 0.6, 1.3}) {
                wrong += static_cast<int>(
                    std::abs(*channel++ -
                             reference(centre + step * (span / picture_width), phase)) > 1);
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
        const Finished finished =
            run({product("bin/kiln-mandelbrot"), "--device", subject.selector, "-o",
                 folder / "m.png", "--width", std::to_string(picture_width), "--height",
                 std::to_string(picture_height), "--samples", "1", "--iterations",
                 std::to_string(iterations), "--centre", centre, "--span", span});
        CHECK_THAT(finished.out, has(subject.device().name()) && has(" ms "));
        return read_rgb(folder / "m.png", picture_width, picture_height);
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

TEST_CASE("kiln-reduce sums its particles", "[cli]") {
    FOR_EACH(opencl_c_subjects());
    const ScopedVariable device("KILN_DEVICE", subject.selector);
    CHECK(run({product("bin/kiln-reduce")}).out ==
          "energy of 100000 particles: total 6250000, largest 100\n");
}

TEST_CASE("kiln-spectrum draws a WAV file's tone, and a chirp, where they belong", "[cli]") {
    FOR_EACH(opencl_c_subjects());
    if (!exists(product("bin/kiln-spectrum"))) {
        skip("kiln-spectrum: it was not built");
        return;
    }
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    const auto spectrum = [&](Words words) {
        words.insert(words.begin(), {product("bin/kiln-spectrum"), "--device", subject.selector,
                                     "--size", "240", "--width", "4"});
        return run(words);
    };
    // Counted from the bottom, in each column.
    const auto brightest_rows = [] {
        const std::vector<unsigned char> rgb = read_rgb("spectrum.png", 4, 120);
        std::vector<std::size_t> rows(4);
        for (std::size_t column = 0; column < 4; ++column) {
            const auto blue_and_green = [&](std::size_t row) {
                return rgb[(((119 - row) * 4) + column) * 3 + 1] +
                       rgb[(((119 - row) * 4) + column) * 3 + 2];
            };
            rows[column] = std::ranges::max(counting<std::size_t>(120), {}, blue_and_green);
        }
        return rows;
    };
    // At 0.5 s and each second after, the chirp is half way between two rows of 200 Hz.
    CHECK(spectrum({}).status == 0);
    const std::vector<std::size_t> chirp = brightest_rows();
    for (std::size_t column = 0; column < 4; ++column) {
        CHECK(chirp[column] - (12 + (25 * column)) <= 1);
    }

    const auto made = run_python("numpy", R"(
import numpy, wave
tone = (20000 * numpy.sin(numpy.arange(8000) * 2 * numpy.pi * 1000 / 8000)).astype('<i2')
with wave.open('tone.wav', 'wb') as file:
    file.setparams((2, 2, 8000, 0, 'NONE', ''))
    file.writeframes(numpy.stack([0 * tone, tone], 1).tobytes()))");
    if (made) {
        CHECK(spectrum({"tone.wav"}).status == 0);
        CHECK(brightest_rows() == std::vector<std::size_t>(4, 30));
    }
    const Finished wrong = spectrum({folder.write("text.wav", "no sound")});
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, has("can't read") && has("text.wav"));
}

TEST_CASE("kiln-particles lets its block spread over the floor, from a bundle too", "[cli][long]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    const auto particles = [&](Words words) {
        words.insert(words.begin(), {product("bin/kiln-particles"), "--device", subject.selector,
                                     "--count", "400", "--width", "160"});
        const Finished finished = run(words);
        CHECK(finished.err.empty());
        return finished.out;
    };
    // The pixels of discs in a square of 40, which is the block's size.
    const auto covered = [](std::size_t left, std::size_t top) {
        const std::vector<unsigned char> rgb = read_rgb("particles.png", 160, 80);
        return std::ranges::count_if(counting<std::size_t>(1600), [&](std::size_t at) {
            return rgb[((((top + (at / 40)) * 160) + left + (at % 40)) * 3) + 2] > 100;
        });
    };
    CHECK_THAT(particles({"--steps", "0"}), has("400 particles are 13% across"));
    CHECK((covered(0, 40) > 1200 && covered(120, 40) == 0));
    Words longer{"--steps", "1000"};
    if (subject.is_host()) {
        particles({"--bundle", "all.kilnbundle", "--target", "host:x86-64"});
        const std::string config =
            R"({"bundles": ["all.kilnbundle"], "options": {"host": {"compiler": "none"}}})";
        longer.insert(longer.end(), {"--config", folder.write("app.json", config)});
    }
    particles(longer);
    for (const std::size_t left : {0U, 40U, 80U, 120U}) {
        CHECK((covered(left, 40) > 150 && covered(left, 40) < 700 && covered(left, 0) < 30));
    }
}
