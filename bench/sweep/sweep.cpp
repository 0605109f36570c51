// The rows `sweep/*`: each algorithm on shapes that a seed draws.
#include "sweep/contest.hpp"

#include <fmt/core.h>

#include <cmath>

namespace bench {
namespace {

std::array<std::pair<std::size_t, std::size_t>, 3> windows_of(std::size_t size) {
    const std::size_t length = std::min<std::size_t>(size, 256U << 10U);
    return {{{0, length}, {(size - length) / 16 * 8, length}, {size - length, length}}};
}

std::vector<double> numbers_in(const kiln::Queue& queue, ElementKind type, const Bytes& bytes) {
    const auto convert = [&](auto element) {
        const auto values = queue.download(bytes.as<decltype(element)>());
        return std::vector<double>(values.begin(), values.end());
    };
    return type == ElementKind::float16 ? convert(kiln::half()) : with_each_size(type, convert);
}

/// The device's milliseconds for each of `runs` in a row.
double time_of(const kiln::Queue& queue, const std::function<void()>& run, int runs) {
    const kiln::Event start = queue.record();
    for (int count = 0; count < runs; ++count) {
        run();
    }
    return kiln::elapsed(start, queue.record()).count() * 1e3 / runs;
}

Measurement measure(const kiln::Queue& queue, const Contest& contest) {
    contest.kiln();
    contest.baseline.queue();
    contest.check();
    // A sample has as many runs as take about a millisecond.
    const auto sampler = [&](const std::function<void()>& run) {
        const int runs = static_cast<int>(std::clamp(1 / time_of(queue, run, 1), 2.0, 100.0));
        return [&queue, &run, runs] { return time_of(queue, run, runs); };
    };
    return compare("ms", contest.baseline.name, 5, sampler(contest.kiln),
                   sampler(contest.baseline.queue));
}

using ContestMaker = std::function<Contest(Draws&, Library&)>;

Measurement sweep(const Setup& setup, const std::string& row, const ContestMaker& make) {
    const std::unique_ptr<Library> library = library_for(setup);
    std::vector<Measurement> all;
    std::pair<double, std::string> worst;
    for (std::size_t shape = 0; shape < sweep_shapes; ++shape) {
        Draws draws(setup, row, shape);
        const Contest contest = make(draws, *library);
        try {
            all.push_back(measure(draws.queue(), contest));
        } catch (const Skipped&) {
            throw;
        } catch (const std::exception& error) {
            throw std::runtime_error(contest.shape + ": " + error.what());
        }
        const Measurement& last = all.back();
        worst = std::max(worst, {last.kiln / last.baseline, contest.shape});
        if (setup.lists_shapes) {
            fmt::print(stderr, "  {:<22} {:>11.4f} {:>11.4f} {:>6.2f}  {}\n", row, last.kiln,
                       last.baseline, last.kiln / last.baseline, contest.shape);
        }
    }
    Measurement mean = geometric_mean_of(all);
    std::tie(mean.worst_ratio, mean.worst_shape) = worst;
    return mean;
}

} // namespace

void require_equal(const kiln::Queue& queue, const Bytes& own, const Bytes& other) {
    for (const auto& [first, size] : windows_of(own.size())) {
        require(queue.download(own.slice(first, size)) == queue.download(other.slice(first, size)),
                "the two results differ");
    }
}

void require_near(const kiln::Queue& queue, ElementKind type, const Bytes& own, const Bytes& other,
                  double scale) {
    const double tolerance = type == ElementKind::float16   ? 5e-3
                             : type == ElementKind::float32 ? 1e-4
                                                            : 1e-12;
    for (const auto& [first, size] : windows_of(own.size())) {
        const std::vector<double> got = numbers_in(queue, type, own.slice(first, size));
        const std::vector<double> wanted = numbers_in(queue, type, other.slice(first, size));
        double error = 0;
        double length = 0;
        for (std::size_t index = 0; index < got.size(); ++index) {
            error += std::pow(got[index] - (scale * wanted[index]), 2);
            length += std::pow(scale * wanted[index], 2);
        }
        require(length > 0 && std::sqrt(error / length) < tolerance,
                fmt::format("the two results differ by {:g}", std::sqrt(error / length)));
    }
}

std::vector<Benchmark> sweep_benchmarks() {
    std::vector<Benchmark> rows;
    const auto add = [&](const std::string& name, const ContestMaker& make) {
        rows.push_back({"sweep/" + name, [=](Setup& setup) { return sweep(setup, name, make); }});
    };
    const auto add_each = [&]<class Kind>(Contest (*make)(Draws&, Library&, Kind),
                                          std::initializer_list<const char*> names, Kind first) {
        for (int kind = static_cast<int>(first); const char* const name : names) {
            add(name, [make, own = static_cast<Kind>(kind++)](Draws& draws, Library& library) {
                return make(draws, library, own);
            });
        }
    };
    add_each(array_contest,
             {"reduce", "scan", "transform", "dot", "argmin", "count_if", "copy_if", "partition",
              "unique", "reduce_by_key", "reduce_segments", "histogram", "gather", "scatter",
              "lower_bound", "sort", "sort_by_key"},
             Algorithm::reduce);
    add("reduce_axis", axis_contest);
    add("transpose", [](Draws& draws, Library& /*library*/) { return transpose_contest(draws); });
    add_each(fourier_contest, {"fft", "fft-real", "fft-volume", "fft-columns"},
             FourierKind::complex);
    add_each(product_contest, {"matmul-half", "matmul", "matmul-double"}, ElementKind::float16);
    return rows;
}

} // namespace bench
