#include "sweep/contest.hpp"

#include <kiln/algorithms.hpp>

#include <fmt/core.h>

#include <cmath>

namespace bench {
namespace {

namespace algorithms = kiln::algorithms;

/// Splits `count` elements into rows and columns. Half of the matrices are about square, and the
/// others of any proportion.
std::pair<std::size_t, std::size_t> draw_sides(Draws& draws, std::size_t count) {
    const auto side = static_cast<std::size_t>(std::sqrt(count));
    std::size_t rows =
        draws.one_in(2) ? draws.between((side / 2) + 1, 2 * side) : draws.between(2, count / 2);
    std::size_t columns = std::max<std::size_t>(count / rows, 2);
    if (draws.one_in(3)) {
        rows = std::bit_floor(rows);
        columns = std::bit_floor(columns);
    }
    return {rows, columns};
}

/// The largest of the three matrices has about the size that was drawn.
ProductProblem draw_product(Draws& draws, ElementKind type) {
    ProductProblem problem{.type = type,
                           .transpose_a = draws.one_in(3),
                           .transpose_b = draws.one_in(3),
                           .beta = draws.one_in(4) ? 0.5 : 0};
    // Beyond this, the time is that of the arithmetic whatever the size, and only makes the run
    // long.
    const std::size_t most_terms = std::size_t{1} << (draws.is_on_gpu() ? 38U : 29U);
    const std::size_t count = draws.bytes() / size_of(type);
    problem.batch =
        draws.one_in(5) ? draws.between(2, std::min<std::size_t>(count / 4, 10'000)) : 1;
    const auto [rows, columns] = draw_sides(draws, std::max<std::size_t>(count / problem.batch, 4));
    const std::size_t most =
        std::clamp<std::size_t>(most_terms / count, 1, std::min(rows, columns));
    std::array sides{rows, columns,
                     draws.one_in(2) ? draws.between((most / 2) + 1, most)
                                     : draws.between(1, most)};
    std::swap(sides[2], sides.at(draws.pick({0U, 1U, 2U})));
    if (draws.one_in(2)) {
        // As a program that cares for its speed would have them.
        std::ranges::transform(sides, sides.begin(),
                               [](std::size_t side) { return side < 8 ? side : side / 8 * 8; });
    }
    problem.m = sides[0];
    problem.n = sides[1];
    problem.k = sides[2];
    return problem;
}

template <class T>
void multiply_with_kiln(const kiln::Queue& queue, const ProductProblem& problem, const Bytes& a,
                        const Bytes& b, const Bytes& c) {
    algorithms::matmul(queue, a.as<T>(), b.as<T>(), c.as<T>(), {problem.m, problem.n, problem.k},
                       {.transpose_a = problem.transpose_a,
                        .transpose_b = problem.transpose_b,
                        .beta = problem.beta,
                        .batch = problem.batch});
}

template <std::size_t Size>
void transpose_with_kiln(const kiln::Queue& queue, const Bytes& in, const Bytes& out,
                         std::size_t rows, std::size_t columns) {
    using Element = std::array<std::byte, Size>;
    algorithms::transpose(queue, in.as<Element>(), out.as<Element>(), rows, columns);
}

} // namespace

Contest product_contest(Draws& draws, Library& library, ElementKind type) {
    const ProductProblem problem = draw_product(draws, type);
    const auto [kind, m, n, k, batch, transpose_a, transpose_b, beta] = problem;
    const kiln::Queue& queue = draws.queue();
    // A sum of a million such products still fits in a half.
    const Bytes a = draws.data(type, batch * m * k, "2 * u - 1");
    const Bytes b = draws.data(type, batch * k * n, "2 * u - 1");
    const Bytes own = draws.data(type, batch * m * n, "u");
    const Bytes other = draws.filled(own.size(), 0);
    queue.copy(own, other);
    const auto run = type == ElementKind::float16   ? multiply_with_kiln<kiln::half>
                     : type == ElementKind::float32 ? multiply_with_kiln<float>
                                                    : multiply_with_kiln<double>;
    return {fmt::format("m {}, n {}, k {}{}{}{}{}", m, n, k,
                        batch > 1 ? fmt::format(", {} times", batch) : "",
                        transpose_a ? ", a transposed" : "", transpose_b ? ", b transposed" : "",
                        beta != 0 ? ", with beta" : ""),
            [=] { run(queue, problem, a, b, own); }, library.matmul(problem, a, b, other),
            [=] { require_near(queue, type, own, other); }};
}

/// CUB has no such algorithm, so the baseline is a product with a vector of ones.
Contest axis_contest(Draws& draws, Library& library) {
    const ElementKind type = draws.pick({ElementKind::float32, ElementKind::float64});
    const std::pair sides = draw_sides(draws, draws.bytes() / size_of(type));
    const std::size_t rows = sides.first;
    const std::size_t columns = sides.second;
    const std::size_t axis = draws.pick({0U, 1U});
    const std::size_t results = axis == 0 ? rows : columns;
    const std::size_t length = axis == 0 ? columns : rows;
    const kiln::Queue& queue = draws.queue();
    const Bytes in = draws.data(type, rows * columns, "2 * u - 1");
    const Bytes ones = draws.data(type, length, "1");
    const Bytes own = draws.filled(results * size_of(type), 0);
    const Bytes other = draws.filled(own.size(), 0);
    const auto run = [=] {
        const auto as = [&](auto element) {
            using T = decltype(element);
            algorithms::reduce_axis(queue, in.as<T>(), own.as<T>(), {columns, rows}, axis);
        };
        type == ElementKind::float32 ? as(float{}) : as(double{});
    };
    return {
        fmt::format("{} rows of {} of {}, along axis {}", rows, columns, name_of(type), axis), run,
        library.matmul({.type = type, .m = results, .n = 1, .k = length, .transpose_a = axis == 1},
                       in, ones, other),
        [=, keeps_alive = ones] { require_near(queue, type, own, other); }};
}

Contest transpose_contest(Draws& draws) {
    constexpr std::array runs{transpose_with_kiln<1>, transpose_with_kiln<2>,
                              transpose_with_kiln<4>, transpose_with_kiln<8>,
                              transpose_with_kiln<16>};
    const std::size_t choice = draws.pick({0U, 1U, 2U, 3U, 4U});
    const std::size_t size = std::size_t{1} << choice;
    const std::pair sides = draw_sides(draws, draws.bytes() / size);
    const std::size_t rows = sides.first;
    const std::size_t columns = sides.second;
    const kiln::Queue& queue = draws.queue();
    const Bytes in = draws.data(ElementKind::uint8, rows * columns * size, "u * 255");
    const Bytes own = draws.filled(in.size(), 255);
    const Bytes copy = draws.filled(in.size(), 255);
    const auto check = [=] {
        require_equal(queue, in, copy);
        const std::size_t last = (rows * columns) - 1;
        for (std::size_t sample = 0; sample <= 100; ++sample) {
            const std::size_t at = last * sample / 100;
            const std::size_t from = (at % rows * columns) + (at / rows);
            require(queue.download(own.slice(at * size, size)) ==
                        queue.download(in.slice(from * size, size)),
                    "Kiln's result");
        }
    };
    return {fmt::format("{} rows of {}, of {} bytes", rows, columns, size),
            [=, run = runs.at(choice)] { run(queue, in, own, rows, columns); },
            {"a copy", [=] { queue.copy(in, copy); }},
            check};
}

} // namespace bench
