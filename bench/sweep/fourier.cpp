#include "sweep/contest.hpp"

#include <kiln/algorithms.hpp>

#include <fmt/core.h>

#include <cmath>

namespace bench {
namespace {

namespace algorithms = kiln::algorithms;

bool has_small_factors(std::size_t length) {
    for (const std::size_t prime : {2U, 3U, 5U, 7U}) {
        while (length % prime == 0) {
            length /= prime;
        }
    }
    return length == 1;
}

/// Of the lengths, a third are powers of two, a third have no prime factor above 7, and a third are
/// any number. clFFT has none of the last kind, so on OpenCL those become the second.
class Lengths {
public:
    explicit Lengths(Draws& draws)
        : kind_(draws.pick({0, 1, draws.queue().device().backend() == "cuda" ? 2 : 1})) {}

    std::size_t up_to(std::size_t most) const {
        std::size_t length = std::max<std::size_t>(kind_ == 0 ? std::bit_floor(most) : most, 2);
        while (kind_ == 1 && !has_small_factors(length)) {
            --length;
        }
        return length;
    }

private:
    int kind_;
};

FourierProblem draw_problem(Draws& draws, FourierKind kind) {
    FourierProblem problem{.is_interleaved = kind == FourierKind::columns,
                           .is_double = draws.one_in(2),
                           .is_real = kind == FourierKind::real ||
                                      (kind == FourierKind::volume && draws.one_in(2)),
                           .is_inverse = draws.one_in(2)};
    const std::size_t count =
        draws.bytes() / (problem.is_double ? 8 : 4) / (problem.is_real ? 1 : 2);
    const Lengths lengths(draws);
    if (kind != FourierKind::volume) {
        problem.lengths[0] =
            lengths.up_to(draws.between(2, std::min<std::size_t>(count, 1U << 24U)));
        problem.batch = std::max<std::size_t>(count / problem.lengths[0], 1);
        return problem;
    }
    // Two or three sides, each within a factor of four of what is even.
    std::size_t rest = count;
    for (std::size_t sides = draws.pick({2U, 3U, 3U}); sides != 0; --sides) {
        const auto even =
            static_cast<std::size_t>(std::pow(rest, 1.0 / static_cast<double>(sides)));
        const std::size_t side =
            lengths.up_to(sides == 1 ? rest : draws.between((even / 4) + 1, even * 4));
        problem.lengths.at(sides - 1) = side;
        rest /= side;
    }
    return problem;
}

kiln::Extent extent_of(const FourierProblem& problem) {
    const auto [width, height, depth] = problem.lengths;
    return problem.is_interleaved ? kiln::Extent(problem.batch, width)
           : height == 0          ? kiln::Extent(width)
           : depth == 0           ? kiln::Extent(width, height)
                                  : kiln::Extent(width, height, depth);
}

template <class T>
void transform_with_kiln(const kiln::Queue& queue, const FourierProblem& problem, const Bytes& in,
                         const Bytes& out) {
    using Pair = std::complex<T>;
    const kiln::Extent shape = extent_of(problem);
    const auto direction =
        problem.is_inverse ? algorithms::Direction::inverse : algorithms::Direction::forward;
    if (problem.is_interleaved) {
        algorithms::fft(queue, in.as<Pair>(), out.as<Pair>(), shape, algorithms::AlongAxis{1},
                        direction);
    } else if (!problem.is_real) {
        algorithms::fft(queue, in.as<Pair>(), out.as<Pair>(), shape, direction);
    } else if (problem.is_inverse) {
        algorithms::irfft(queue, in.as<Pair>(), out.as<T>(), shape);
    } else {
        algorithms::rfft(queue, in.as<T>(), out.as<Pair>(), shape);
    }
}

} // namespace

Contest fourier_contest(Draws& draws, Library& library, FourierKind kind) {
    const FourierProblem problem = draw_problem(draws, kind);
    const kiln::Queue& queue = draws.queue();
    const ElementKind type = problem.is_double ? ElementKind::float64 : ElementKind::float32;
    const auto run = problem.is_double ? transform_with_kiln<double> : transform_with_kiln<float>;
    const auto [width, height, depth] = problem.lengths;
    const std::size_t rows = std::max<std::size_t>(height, 1) * std::max<std::size_t>(depth, 1);
    const std::size_t signal = (problem.is_real ? 1 : 2) * width * rows * problem.batch;
    const std::size_t spectrum =
        problem.is_real ? 2 * ((width / 2) + 1) * rows * problem.batch : signal;

    Bytes in = draws.data(type, signal, "2 * u - 1");
    if (problem.is_real && problem.is_inverse) {
        // The libraries differ on what is no real array's spectrum.
        FourierProblem forward = problem;
        forward.is_inverse = false;
        const Bytes real = std::exchange(in, draws.filled(spectrum * size_of(type), 0));
        run(queue, forward, real, in);
    }
    const Bytes copy = draws.filled(in.size(), 0);
    queue.copy(in, copy);
    const std::size_t out_size = (problem.is_inverse ? signal : spectrum) * size_of(type);
    const Bytes own = draws.filled(out_size, 0);
    const Bytes other = draws.filled(out_size, 0);
    const double scale = problem.is_inverse ? 1 / static_cast<double>(width * rows) : 1;
    return {fmt::format("{} of {}{}{}, {} {}{}", problem.batch, width,
                        height != 0 ? fmt::format(" x {}", height) : "",
                        depth != 0 ? fmt::format(" x {}", depth) : "",
                        problem.is_real ? "real" : "complex", name_of(type),
                        problem.is_inverse ? ", inverse" : ""),
            [=] { run(queue, problem, in, own); }, library.fft(problem, copy, other),
            [=, keeps_alive = copy] { require_near(queue, type, own, other, scale); }};
}

} // namespace bench
