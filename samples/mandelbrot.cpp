// Draws the Mandelbrot set. It shows how macros specialise a kernel at run time, here for float or
// double, and how events time a launch.
#include "command_line.hpp"
#include "png.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace {

struct Picture {
    int width = 1600;
    int height = 1000;
    std::array<double, 2> centre{-0.7453, 0.1127};
    double span = 0.0105;
    int iterations = 1000;
    int samples = 2;
    std::string output = "mandelbrot.png";

    double pixel_size() const { return span / width; }

    /// Whether `Real` can tell neighbouring samples apart, with some bits to spare.
    template <class Real> bool resolved_by() const {
        const double magnitude = std::max({std::abs(centre[0]), std::abs(centre[1]), 1.0});
        return pixel_size() / samples > 8 * magnitude * std::numeric_limits<Real>::epsilon();
    }
};

void render(const kiln::Device& device, const Picture& picture) {
    const bool doubles = !picture.resolved_by<float>() && device.limits().doubles;
    const bool is_resolved = doubles ? picture.resolved_by<double>() : picture.resolved_by<float>();
    if (!is_resolved) {
        fmt::print(stderr,
                   "warning: this view is finer than the device's numbers, and will look blocky\n");
    }
    const kiln::Program program = device.build(
        "mandelbrot",
        {.defines = {{"REAL", doubles ? "double" : "float"}, {"SAMPLES", picture.samples}}});
    const kiln::Kernel kernel = program.kernel("mandelbrot");

    const kiln::Queue queue = device.queue();
    const auto pixels = queue.allocate<samples::Pixel>(static_cast<std::size_t>(picture.width) *
                                                       static_cast<std::size_t>(picture.height));
    const kiln::Range range{
        .global = {kiln::round_up(picture.width, 16), kiln::round_up(picture.height, 16)}};
    const kiln::Event start = queue.record();
    queue.launch(kernel, range, pixels, picture.width, picture.height, picture.centre[0],
                 picture.centre[1], picture.pixel_size(), picture.iterations);
    const std::chrono::duration<double, std::milli> time = kiln::elapsed(start, queue.record());

    samples::write_png(picture.output, queue.download(pixels), picture.width, picture.height);
    fmt::print("{}: {} x {} pixels in {:.1f} ms on {} ({})\n", picture.output, picture.width,
               picture.height, time.count(), device.selector(), device.name());
}

} // namespace

int main(int argc, char** argv) {
    Picture picture;
    const auto finite = CLI::Range(-1e30, 1e30).description("");
    samples::CommandLine line("kiln-mandelbrot", "Draws the Mandelbrot set.");
    CLI::App& app = line.app;
    app.add_option("-o,--output", picture.output, "The PNG file to write");
    app.add_option("--width", picture.width, "In pixels")->check(CLI::Range(1, 32768));
    app.add_option("--height", picture.height, "In pixels")->check(CLI::Range(1, 32768));
    app.add_option("--centre,--center", picture.centre, "The point in the middle, as X,Y")
        ->delimiter(',')
        ->check(finite);
    app.add_option("--span", picture.span,
                   "The width of the view; 3.5 around -0.7,0 shows the whole set")
        ->check(CLI::Range(1e-300, 1e30).description(""));
    app.add_option("--iterations", picture.iterations, "The most steps per point")
        ->check(CLI::Range(1, 10'000'000));
    app.add_option("--samples", picture.samples, "Samples per pixel along each axis")
        ->check(CLI::Range(1, 16));
    return line.run(argc, argv, [&] {
        if (std::isnan(picture.centre[0] + picture.centre[1] + picture.span)) {
            throw CLI::ValidationError("--centre and --span", "must be numbers");
        }
        render(kiln::Runtime(line.config()).device(), picture);
    });
}
