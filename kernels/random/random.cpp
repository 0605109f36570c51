#include "building_blocks/group_limit.hpp"
#include "building_blocks/library_program.hpp"
#include "building_blocks/operands.hpp"

#include <kiln/algorithms/random.hpp>

#include <cmath>

namespace kiln::algorithms {
namespace {

/// Fills `out` with the kernel `name` of random.cl, and advances the generator.
template <class T, class... Arguments>
void generate(Philox& generator, const char* name, const Queue& queue, const Buffer<T>& out,
              Arguments... arguments) {
    constexpr bool is_double = std::is_same_v<T, double>;
    const Device device = queue.device();
    const Program program = detail::build_library(
        device, "random.cl",
        {{"REAL", is_double ? detail::type_name(device, type_of<double>) : "float"},
         {"IS_DOUBLE", is_double}});
    const std::size_t blocks = detail::divide_up(out.size(), 16 / sizeof(T));
    const Kernel kernel = program.kernel(name);
    // One size of group for all lengths, since PoCL compiles again for each.
    const std::size_t group = detail::group_for(device, kernel, 128);
    const auto turn = detail::take_turn(queue);
    const Vec<std::uint64_t, 4> state{generator.seed, generator.stream, generator.block, 0};
    queue.launch(kernel, {.global = round_up(blocks, group), .local = group}, state, out,
                 out.size(), arguments...);
    generator.block += blocks;
}

} // namespace

void Philox::bits(const Queue& queue, const Buffer<std::uint32_t>& out) {
    generate(*this, "bits", queue, out);
}

template <Real T>
void Philox::uniform(const Queue& queue, const Buffer<T>& out, std::type_identity_t<T> low,
                     std::type_identity_t<T> high) {
    if (!std::isfinite(high - low) || low >= high) {
        detail::refuse("uniform", "'low' must be below 'high', by a finite amount");
    }
    generate(*this, "uniform", queue, out, low, high - low, std::nextafter(high, low));
}

template <Real T>
void Philox::normal(const Queue& queue, const Buffer<T>& out, std::type_identity_t<T> mean,
                    std::type_identity_t<T> deviation) {
    if (!std::isfinite(mean) || !std::isfinite(deviation) || deviation < 0) {
        detail::refuse("normal", "'mean' must be finite, and 'deviation' finite and not negative");
    }
    generate(*this, "normal", queue, out, mean, deviation);
}

template void Philox::uniform(const Queue&, const Buffer<float>&, float, float);
template void Philox::uniform(const Queue&, const Buffer<double>&, double, double);
template void Philox::normal(const Queue&, const Buffer<float>&, float, float);
template void Philox::normal(const Queue&, const Buffer<double>&, double, double);

} // namespace kiln::algorithms
