#include "building_blocks/operands.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/random.hpp>

#include <cmath>

namespace kiln::algorithms {
namespace {

struct RandomPlan {
    /// `name` is a kernel of random.cl.
    RandomPlan(detail::Builder& builder, std::string_view name, Type real)
        : kernel(detail::Builder::kernel(
              builder.build("random.cl", {{"REAL", builder.type_name(real)},
                                          {"IS_DOUBLE", real == type_of<double>}}),
              name, builder.group(128))) {}

    detail::GroupKernel kernel;
};

/// Fills `out` with that kernel, and advances the generator.
template <class T, class... Arguments>
void generate(Philox& generator, std::string_view name, const QueueOrGraph& queue,
              const Buffer<T>& out, Arguments... arguments) {
    const Type real = std::is_same_v<T, double> ? type_of<double> : type_of<float>;
    const auto plan = detail::plan_for<RandomPlan>(queue.device(), name, real);
    const std::size_t blocks = detail::divide_up(out.size(), 16 / sizeof(T));
    const auto turn = detail::take_turn(queue);
    const Vec<std::uint64_t, 4> state{generator.seed, generator.stream, generator.block, 0};
    plan->kernel.launch(queue, detail::divide_up(blocks, plan->kernel.group), state, out,
                        out.size(), arguments...);
    generator.block += blocks;
}

} // namespace

void Philox::bits(const QueueOrGraph& queue, const Buffer<std::uint32_t>& out) {
    generate(*this, "bits", queue, out);
}

template <Real T>
void Philox::uniform(const QueueOrGraph& queue, const Buffer<T>& out, std::type_identity_t<T> low,
                     std::type_identity_t<T> high) {
    if (!std::isfinite(high - low) || low >= high) {
        detail::refuse("uniform", "'low' must be below 'high', by a finite amount");
    }
    generate(*this, "uniform", queue, out, low, high - low, std::nextafter(high, low));
}

template <Real T>
void Philox::normal(const QueueOrGraph& queue, const Buffer<T>& out, std::type_identity_t<T> mean,
                    std::type_identity_t<T> deviation) {
    if (!std::isfinite(mean) || !std::isfinite(deviation) || deviation < 0) {
        detail::refuse("normal", "'mean' must be finite, and 'deviation' finite and not negative");
    }
    generate(*this, "normal", queue, out, mean, deviation);
}

template void Philox::uniform(const QueueOrGraph&, const Buffer<float>&, float, float);
template void Philox::uniform(const QueueOrGraph&, const Buffer<double>&, double, double);
template void Philox::normal(const QueueOrGraph&, const Buffer<float>&, float, float);
template void Philox::normal(const QueueOrGraph&, const Buffer<double>&, double, double);

} // namespace kiln::algorithms
