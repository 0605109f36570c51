// The algorithms on one-dimensional arrays. Their inputs are such that every sum is exact, so both
// sides must give the same bits.
#include "sweep/contest.hpp"

#include <kiln/algorithms.hpp>

#include <fmt/core.h>

#include <numeric>

namespace bench {
namespace {

namespace algorithms = kiln::algorithms;
using Problem = ArrayProblem<Bytes>;

template <class T> void run_in_order(const kiln::Queue& queue, const Problem& problem) {
    const auto in = problem.in.as<T>();
    if (problem.algorithm == Algorithm::sort) {
        algorithms::sort(queue, in, problem.out.as<T>());
        return;
    }
    const auto with_values = [&](auto value) {
        using Value = decltype(value);
        algorithms::sort_by_key(queue, in, problem.second.as<Value>(), problem.out.as<T>(),
                                problem.second_out.as<Value>());
    };
    problem.other_count == 4 ? with_values(std::uint32_t{}) : with_values(std::uint64_t{});
}

template <class T> void run_with_kiln(const kiln::Queue& queue, const Problem& problem) {
    const auto in = problem.in.as<T>();
    const auto out = [&] { return problem.out.as<T>(); };
    const auto integers = [&] { return problem.second.as<int>(); };
    const auto found = problem.found.as<std::uint32_t>();
    const auto limit = static_cast<T>(problem.limit);
    switch (problem.algorithm) {
    case Algorithm::reduce:
        return algorithms::reduce(queue, in, out());
    case Algorithm::scan:
        return algorithms::inclusive_scan(queue, in, out());
    case Algorithm::transform:
        return algorithms::transform(queue, out(), "x + y",
                                     {{"x", in}, {"y", problem.second.as<T>()}});
    case Algorithm::dot:
        return algorithms::dot(queue, in, problem.second.as<T>(), out());
    case Algorithm::argmin:
        return algorithms::argmin(queue, in, found);
    case Algorithm::count_if:
        return algorithms::count_if(queue, in, found, "x < limit", {{"limit", limit}});
    case Algorithm::copy_if:
        return algorithms::copy_if(queue, in, out(), found, "x < limit", {{"limit", limit}});
    case Algorithm::partition:
        return algorithms::partition(queue, in, out(), found, "x < limit", {{"limit", limit}});
    case Algorithm::unique:
        return algorithms::unique(queue, in, out(), found);
    case Algorithm::reduce_by_key:
        return algorithms::reduce_by_key(queue, integers(), in, problem.second_out.as<int>(), out(),
                                         found);
    case Algorithm::reduce_segments:
        return algorithms::reduce_segments(queue, in, integers(), out());
    case Algorithm::histogram:
        return algorithms::histogram(
            queue, in, problem.out.as<std::uint32_t>(), 0,
            static_cast<std::conditional_t<std::is_integral_v<T>, int, T>>(problem.limit));
    case Algorithm::gather:
        return algorithms::gather(queue, in, integers(), out());
    case Algorithm::scatter:
        return algorithms::scatter(queue, in, integers(), out());
    default:
        return algorithms::lower_bound(queue, in, problem.second.as<T>(), problem.out.as<int>());
    }
}

/// A problem's inputs, and the sizes that its outputs need.
class Inputs {
public:
    Inputs(Draws& draws, Algorithm algorithm) : draws_(draws) {
        using enum ElementKind;
        const ElementKind type = algorithm >= Algorithm::sort
                                     ? draws.pick({uint8, int16, int32, int64, float32, float64})
                                     : draws.pick({uint8, int16, float32, float64});
        const bool has_integers =
            algorithm == Algorithm::gather || algorithm == Algorithm::scatter ||
            algorithm == Algorithm::reduce_by_key || algorithm == Algorithm::sort_by_key;
        const std::size_t count =
            draws.bytes() / std::max<std::size_t>(size_of(type), has_integers ? 4 : 1);
        problem = {algorithm, type, draws.one_in(3) ? std::bit_floor(count) : count};
        shape = fmt::format("{} of {}", problem.count, name_of(type));
        out_size = problem.count * size_of(type);
        algorithm <= Algorithm::dot         ? draw_sums()
        : algorithm <= Algorithm::unique    ? draw_selection()
        : algorithm <= Algorithm::histogram ? draw_groups()
                                            : draw_moves();
    }

    Problem problem;
    std::string shape;
    std::size_t out_size = 0;
    std::size_t second_out_size = 0;
    bool has_found = false;

private:
    Bytes elements(const std::string& expression, std::size_t n = 0) {
        return draws_.data(problem.type, problem.count, expression, n);
    }
    /// So few of them are ones that a float can count those.
    Bytes zeros_and_ones() { return elements("u < min(0.5, 1e6 / n)", problem.count); }

    void draw_sums() {
        problem.in = zeros_and_ones();
        problem.second =
            problem.algorithm >= Algorithm::transform ? elements("floor(u * 4)") : Bytes();
        if (problem.algorithm == Algorithm::reduce || problem.algorithm == Algorithm::dot) {
            out_size = size_of(problem.type);
        }
    }

    void draw_selection() {
        has_found = true;
        if (problem.algorithm == Algorithm::unique) {
            const std::size_t run = draws_.between(1, 100);
            problem.in = elements("(long)((i + u) / n + 0.5) % 100", run);
            shape += fmt::format(", in runs of {}", run);
        } else if (problem.algorithm == Algorithm::argmin) {
            problem.in = elements("i == n ? 0 : 1 + floor(u * 100)",
                                  problem.count - draws_.between(1, problem.count));
        } else {
            problem.in = elements("floor(u * 100)");
            problem.limit = draws_.pick({1, 10, 50, 90});
            shape += fmt::format(", {}% picked", problem.limit);
        }
    }

    void draw_groups() {
        const std::size_t count = problem.count;
        if (problem.algorithm == Algorithm::histogram) {
            // With a power of two, neither side rounds.
            problem.limit = problem.type == ElementKind::uint8 ? 256 : 16'384;
            problem.other_count =
                std::bit_floor(draws_.between(2, static_cast<std::size_t>(problem.limit)));
            const bool is_skewed = draws_.one_in(3);
            problem.in = elements(is_skewed ? "floor(n * pown(u, 8))" : "floor(n * u)",
                                  static_cast<std::size_t>(problem.limit));
            out_size = 4 * problem.other_count;
            shape += fmt::format(", {} bins{}", problem.other_count, is_skewed ? ", skewed" : "");
            return;
        }
        problem.in = zeros_and_ones();
        if (problem.algorithm == Algorithm::reduce_by_key) {
            const std::size_t run = draws_.between(1, std::min<std::size_t>(count, 10'000));
            problem.second = draws_.data(ElementKind::int32, count, "(i + u) / n + 0.5", run);
            second_out_size = 4 * count;
            has_found = true;
            shape += fmt::format(", in runs of {}", run);
            return;
        }
        problem.other_count = draws_.between(1, std::min<std::size_t>(count, 1U << 22U));
        problem.second = draws_.data(ElementKind::int32, problem.other_count + 1,
                                     "i == 0 ? 0 : i == 1 ? n : u * n", count);
        algorithms::sort(draws_.queue(), problem.second.as<int>());
        out_size = problem.other_count * size_of(problem.type);
        shape += fmt::format(", {} segments", problem.other_count);
    }

    void draw_moves() {
        const std::size_t count = problem.count;
        // Keys take all values of their type, or those of a floating one from -1 to 1.
        const std::string keys = problem.type >= ElementKind::float32
                                     ? "2 * u - 1"
                                     : "(long)(as_ulong(u) * 0x9E3779B97F4A7C15UL) >> n";
        const std::size_t shift = 64 - (8 * size_of(problem.type));
        problem.in = elements(keys, shift);
        if (problem.algorithm == Algorithm::lower_bound) {
            with_each_size(problem.type, [&](auto key) {
                algorithms::sort(draws_.queue(), problem.in.as<decltype(key)>());
            });
            problem.other_count = draws_.between(std::max<std::size_t>(count / 100, 1), count);
            problem.other_count = std::min<std::size_t>(problem.other_count, 1U << 26U);
            problem.second = draws_.data(problem.type, problem.other_count, keys, shift);
            out_size = 4 * problem.other_count;
            shape += fmt::format(", {} wanted", problem.other_count);
        } else if (problem.algorithm == Algorithm::sort_by_key) {
            const ElementKind value = draws_.pick({ElementKind::int32, ElementKind::int64});
            problem.other_count = size_of(value);
            problem.second = draws_.data(value, count, "i");
            second_out_size = problem.second.size();
            shape += fmt::format(", with {}", name_of(value));
        } else if (problem.algorithm != Algorithm::sort) {
            // A permutation that moves no element farther than that.
            const std::size_t reach = draws_.between(1, count);
            problem.second = draws_.filled(4 * count, 0);
            algorithms::argsort(
                draws_.queue(),
                draws_.data(ElementKind::int32, count, "i + u * n", reach).as<int>(),
                problem.second.as<int>());
            shape += fmt::format(", shuffled within {}", reach);
        }
    }

    Draws& draws_;
};

} // namespace

Contest array_contest(Draws& draws, Library& library, Algorithm algorithm) {
    const Inputs inputs(draws, algorithm);
    const auto with_outputs = [&](int filling) {
        Problem problem = inputs.problem;
        problem.out = draws.filled(inputs.out_size, filling);
        problem.second_out = draws.filled(inputs.second_out_size, filling);
        problem.found = draws.filled(inputs.has_found ? 4 : 0, filling);
        return problem;
    };
    const Problem own = with_outputs(0x55);
    const Problem other = with_outputs(0x2A);
    const kiln::Queue& queue = draws.queue();
    const auto run = [=] {
        algorithm >= Algorithm::sort
            ? with_any_key(own.type, [&](auto key) { run_in_order<decltype(key)>(queue, own); })
            : with_each_size(own.type,
                             [&](auto element) { run_with_kiln<decltype(element)>(queue, own); });
    };
    const auto check = [=] {
        require_equal(queue, own.found, other.found);
        if (algorithm == Algorithm::argmin || algorithm == Algorithm::count_if) {
            return;
        }
        const bool writes_all = own.found.empty() || algorithm == Algorithm::partition;
        const std::size_t found =
            writes_all ? 0 : queue.download(own.found.as<std::uint32_t>()).front();
        const auto compare_written = [&](const Bytes& first, const Bytes& second) {
            const std::size_t size = writes_all ? first.size() : first.size() / own.count * found;
            require_equal(queue, first.slice(0, size), second.slice(0, size));
        };
        compare_written(own.out, other.out);
        compare_written(own.second_out, other.second_out);
    };
    return {inputs.shape, run, library.prepare(other), check};
}

} // namespace bench
