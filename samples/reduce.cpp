// Sums up the energy of particles. It shows a kernel called through the typed class that kiln_wrap
// generates from statistics.cl, and a reduction with a custom operation. KILN_DEVICE chooses the
// device.
#include "statistics.cl.hpp"

#include <kiln/algorithms.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

int main() try {
    const kiln::Device device = kiln::Runtime().device();
    const kiln::Queue queue = device.queue();

    // Every other particle has a speed of 10, and the rest one of 5.
    std::vector<Statistics::Particle> particles(100'000, {.velocity = {3, 4, 0}, .mass = 2});
    for (std::size_t index = 0; index < particles.size(); index += 2) {
        particles[index].velocity = {0, 6, 8};
    }

    constexpr std::size_t groups = 64;
    const Statistics statistics(device);
    const std::size_t group =
        std::min<std::size_t>(128, statistics.program().kernel("summarize").max_group_size());
    const auto summaries = queue.allocate<Statistics::Summary>(groups);
    // An argument of the wrong type, or one too few, would not compile.
    statistics.summarize(queue, {.global = groups * group, .local = group}, queue.upload(particles),
                         particles.size(), Statistics::ENERGY,
                         kiln::local<Statistics::Summary>(group), summaries);

    // As a float2, a Summary has its sum in x and its largest value in y.
    const kiln::algorithms::Operation merge{.expression = "(T)(a.x + b.x, fmax(a.y, b.y))",
                                            .identity = "0"};
    const auto [sum, largest] =
        kiln::algorithms::reduce(queue, summaries.as<kiln::Vec<float, 2>>(), merge).lanes;
    std::cout << "energy of " << particles.size() << " particles: total " << std::lround(sum)
              << ", largest " << largest << '\n';
} catch (const std::exception& error) {
    std::cerr << "kiln-reduce: " << error.what() << '\n';
    return 1;
}
