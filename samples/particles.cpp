// Lets a block of particles collapse in a box, and draws it. To find its neighbours, each step
// sorts the particles into cells. That shows the library's algorithms and a kernel of the program's
// own in one graph, and how to put both in a bundle.
#include "command_line.hpp"
#include "png.hpp"

#include <kiln/algorithms.hpp>

#include <fmt/core.h>

#include <cmath>
#include <fstream>

namespace {

namespace algorithms = kiln::algorithms;

/// A position and a velocity; see particles.cl.
using Particle = kiln::Vec<float, 4>;

struct Scene {
    int count = 10'000;
    int steps = 2000;
    int width = 1200;
    std::string output = "particles.png";
    std::string bundle;
    std::vector<std::string> targets;
};

class Box {
public:
    Box(const kiln::Device& device, int count)
        : queue_(device.queue()), program_(device.build("particles.cl")),
          side_(static_cast<int>(std::ceil(std::sqrt(count)))), size_{4 * side_, 2 * side_},
          gravity_(0.04f / static_cast<float>(side_)),
          particles_(queue_.allocate<Particle>(static_cast<std::size_t>(count))),
          sorted_(queue_.allocate<Particle>(particles_.size())),
          starts_(queue_.allocate<int>(static_cast<std::size_t>(cells()) + 1)) {
        // A square block in the corner, whose rows are a little uneven.
        algorithms::transform(
            queue_, particles_,
            "(float4)(i % side + 0.5f + i / side * 7 % 10 * 0.04f, i / side + 0.5f, 0, 0)",
            {{"side", side_}});
    }

    void advance(int steps) const {
        const kiln::Graph step = queue_.device().create_graph();
        sort_into_cells(step);
        step.launch(program_.kernel("move"), {.global = sorted_.size()}, sorted_, starts_, size_,
                    gravity_, particles_);
        for (int done = 0; done < steps; ++done) {
            queue_.replay(step);
        }
    }

    std::vector<samples::Pixel> picture(int width, int height) const {
        const auto pixels = queue_.allocate<samples::Pixel>(static_cast<std::size_t>(width) *
                                                            static_cast<std::size_t>(height));
        sort_into_cells(queue_);
        const float falling_speed = std::sqrt(2 * gravity_ * static_cast<float>(side_));
        queue_.launch(program_.kernel("paint"), {.global = {width, height}}, sorted_, starts_,
                      size_, falling_speed, pixels);
        return queue_.download(pixels);
    }

    /// As a share of the box's width.
    float mean_position() const {
        return algorithms::transform_reduce(queue_, 0.0f, "p.x", {{"p", particles_}}) /
               static_cast<float>(particles_.size()) / static_cast<float>(size_[0]);
    }

private:
    int cells() const { return size_[0] * size_[1]; }

    /// Fills `sorted_` and `starts_`, at once or at each replay.
    void sort_into_cells(const algorithms::QueueOrGraph& on) const {
        const auto cell_of = on.allocate<int>(particles_.size());
        algorithms::transform(
            on, cell_of, "clamp((int)p.y, 0, box.y - 1) * box.x + clamp((int)p.x, 0, box.x - 1)",
            {{"p", particles_}, {"box", size_}});
        algorithms::sort_by_key(on, cell_of, particles_, cell_of, sorted_);
        algorithms::histogram(on, cell_of, starts_, 0, cells() + 1);
        algorithms::exclusive_scan(on, starts_, starts_);
    }

    kiln::Queue queue_;
    kiln::Program program_;
    /// The side of the block, and the box's size, in cells.
    int side_;
    kiln::Vec<int, 2> size_;
    float gravity_;
    kiln::Buffer<Particle> particles_;
    kiln::Buffer<Particle> sorted_;
    kiln::Buffer<int> starts_;
};

void simulate(const kiln::Device& device, const Scene& scene) {
    const Box box(device, scene.count);
    box.advance(scene.steps);
    const int height = scene.width / 2;
    samples::write_png(scene.output, box.picture(scene.width, height), scene.width, height);
    fmt::print("{}: after {} steps, {} particles are {:.0f}% across on average, on {}\n",
               scene.output, scene.steps, scene.count, 100 * box.mean_position(),
               device.selector());
}

/// A single particle uses the same kernels as any number.
void write_bundle(const kiln::Runtime& runtime, const Scene& scene) {
    std::vector<kiln::Target> targets;
    targets.reserve(scene.targets.size());
    for (const std::string& name : scene.targets) {
        targets.push_back(runtime.target(name));
    }
    const kiln::Bundle own =
        kiln::Bundle::compile({.programs = {{"particles.cl"}}, .targets = targets});
    const kiln::Bundle of_library = algorithms::bundle(targets, [&] {
        const Box box(runtime.device(), 1);
        box.advance(0);
        box.mean_position();
    });
    std::ofstream file(scene.bundle, std::ios::binary);
    if (!(file << kiln::Bundle::join({own, of_library}).bytes() << std::flush)) {
        throw std::runtime_error("can't write '" + scene.bundle + "'");
    }
}

} // namespace

int main(int argc, char** argv) {
    Scene scene;
    samples::CommandLine line("kiln-particles",
                              "Lets a block of particles collapse in a box, and draws it.");
    line.app.add_option("--count", scene.count, "The number of particles")
        ->check(CLI::Range(1, 100'000'000));
    line.app.add_option("--steps", scene.steps, "The steps in time")->check(CLI::NonNegativeNumber);
    line.app.add_option("--width", scene.width, "In pixels, and twice the picture's height")
        ->check(CLI::Range(2, 16384));
    line.app.add_option("-o,--output", scene.output, "The PNG file to write");
    CLI::Option* const targets =
        line.app.add_option("--target", scene.targets, "For --bundle, such as host or cuda:sm_90");
    targets->needs(
        line.app.add_option("--bundle", scene.bundle, "Write the kernels to this file instead")
            ->needs(targets));
    return line.run(argc, argv, [&] {
        const kiln::Runtime runtime(line.config());
        scene.bundle.empty() ? simulate(runtime.device(), scene) : write_bundle(runtime, scene);
    });
}
