// Chooses the tile sizes of matmul.cl. Each "tiling" is a candidate for the tuner, and the first
// serves as the guess until a shape has been tuned. With the tiling {64, 64, 8, 8, 8}, a work-group
// computes a 64 by 64 tile of c, and each of its 64 work-items 8 by 8 elements of that.
//
// In matmul.cl, a "slab" is the part of a and b that a tile needs for TILE_K steps along k, and
// lies in local memory. A "share" is the part of a slab that one work-item fetches, and a "quad" is
// four elements of a row.
#include "building_blocks/group_limit.hpp"
#include "building_blocks/library_program.hpp"
#include "building_blocks/operands.hpp"

#include <kiln/algorithms/matrix.hpp>
#include <kiln/algorithms/random.hpp>
#include <kiln/algorithms/tuner.hpp>

#include <algorithm>

namespace kiln::algorithms {
namespace {

using detail::divide_up;
using detail::number;

/// The values of matmul.cl's macros of the same names.
struct Tiling {
    std::size_t tile_m;
    std::size_t tile_n;
    std::size_t tile_k;
    std::size_t item_m;
    std::size_t item_n;

    std::size_t items() const { return tile_m / item_m * (tile_n / item_n); }
};

/// The tilings worth trying on a device, with the best guess first.
std::vector<Tiling> tilings_for(const Device& device, ProductShape shape,
                                std::size_t element_size) {
    if (device.type() == DeviceType::cpu) {
        // PoCL takes many seconds to compile larger blocks.
        return {{32, 32, 8, 4, 4}, {32, 64, 8, 4, 8}};
    }
    std::vector<Tiling> tilings{
        {64, 64, 8, 8, 8}, {64, 64, 16, 4, 4}, {128, 64, 8, 8, 8}, {128, 128, 8, 8, 8}};
    if (element_size == sizeof(float)) {
        tilings.insert(tilings.end(), {{128, 128, 16, 8, 8},
                                       {128, 64, 16, 8, 8},
                                       {64, 128, 16, 8, 8},
                                       {128, 256, 8, 8, 16},
                                       {128, 128, 16, 16, 8},
                                       {128, 128, 8, 8, 16},
                                       {128, 128, 8, 16, 8}});
        // Large tiles are the fastest, but only if there are enough of them to fill the device.
        const std::size_t large_tiles = divide_up(shape.m, 128) * divide_up(shape.n, 128);
        if (large_tiles >= 2 * device.limits().compute_units) {
            std::swap(tilings.front(), tilings.back());
        }
    }
    return tilings;
}

/// The `tilings` whose work-groups are within `limit`. If there are none, a smaller tiling that is,
/// or nothing.
std::vector<Tiling> within(detail::GroupLimit limit, std::vector<Tiling> tilings) {
    const auto fits = [&](Tiling tiling) {
        return limit.at_most(tiling.items()) == tiling.items();
    };
    std::erase_if(tilings, std::not_fn(fits));
    // matmul.cl needs at least 8 items side by side.
    for (const Tiling small : {Tiling{16, 32, 8, 4, 4}, Tiling{4, 32, 8, 4, 4}}) {
        if (tilings.empty() && fits(small)) {
            tilings.push_back(small);
        }
    }
    return tilings;
}

TuningProblem problem_for(const Device& device, ProductShape shape, Type type,
                          detail::GroupLimit limit) {
    const std::string name = detail::type_name(device, type);
    TuningProblem problem{.source = detail::library_source("matmul.cl"),
                          .kernel = "matmul",
                          .options = detail::library_options({{"T", name}}),
                          .size = std::to_string(shape.m) + ' ' + std::to_string(shape.n) + ' ' +
                                  std::to_string(shape.k)};
    for (const Tiling tiling : within(limit, tilings_for(device, shape, type.size))) {
        const auto [tile_m, tile_n, tile_k, item_m, item_n] = tiling;
        const std::size_t items = tiling.items();
        const bool is_whole =
            shape.m % tile_m == 0 && shape.n % tile_n == 0 && shape.k % tile_k == 0;
        problem.candidates.push_back(
            {{{"TILE_M", number(tile_m)},
              {"TILE_N", number(tile_n)},
              {"TILE_K", number(tile_k)},
              {"ITEM_M", number(item_m)},
              {"ITEM_N", number(item_n)},
              {"WHOLE", is_whole}},
             {items, 1},
             {divide_up(shape.n, tile_n) * items, divide_up(shape.m, tile_m)}});
    }
    if (problem.candidates.empty()) {
        problem.source = detail::library_source("matmul_untiled.cl");
        problem.candidates = {{.local = {1, 1}, .global = {shape.n, shape.m}}};
    }
    return problem;
}

Kernel build_guess(const Device& device, const TuningProblem& problem) {
    BuildOptions options = problem.options;
    const Candidate& guess = problem.candidates.front();
    options.defines.insert(guess.defines.begin(), guess.defines.end());
    return device.build(problem.source, options).kernel(problem.kernel);
}

template <class T>
Tuned tune_on_random_matrices(const Queue& queue, TuningProblem problem, ProductShape shape) {
    const Buffer<T> a = queue.allocate<T>(shape.m * shape.k);
    const Buffer<T> b = queue.allocate<T>(shape.k * shape.n);
    Philox generator;
    generator.uniform(queue, a, -1, 1);
    generator.uniform(queue, b, -1, 1);
    const Buffer<T> c = queue.allocate<T>(shape.m * shape.n);
    queue.fill(c, 0);
    problem.arguments = {a, b, c, shape.m, shape.n, shape.k};
    return tune(queue, problem);
}

} // namespace

template <Real T>
MatrixProduct<T>::MatrixProduct(const Device& device, ProductShape shape, Tuning tuning)
    : shape_(shape) {
    if (std::max({shape.m, shape.n, shape.k}) > INT32_MAX) {
        detail::refuse("matmul", "m, n and k must each be below 2^31");
    }
    if (shape.m == 0 || shape.n == 0 || shape.k == 0) {
        return;
    }
    detail::GroupLimit limit(device);
    TuningProblem problem = problem_for(device, shape, type_of<T>, limit);
    kernel_ = build_guess(device, problem);
    while (!limit.admits(kernel_, problem.candidates.front().local[0])) {
        problem = problem_for(device, shape, type_of<T>, limit);
        kernel_ = build_guess(device, problem);
    }
    std::optional<Tuned> tuned = find_tuned(device, problem);
    if (!tuned && tuning == Tuning::if_needed) {
        tuned = tune_on_random_matrices<T>(device.queue(), problem, shape);
    }
    is_tuned_ = tuned.has_value();
    const Candidate& choice = tuned ? tuned->best : problem.candidates.front();
    kernel_ = tuned ? tuned->kernel : kernel_;
    range_ = {.global = choice.global, .local = choice.local};
}

template <Real T>
void MatrixProduct<T>::run(const Queue& queue, const Buffer<T>& a, const Buffer<T>& b,
                           const Buffer<T>& c) const {
    const auto [m, n, k] = shape_;
    detail::require_count("matmul", "a", a.size(), m, k);
    detail::require_count("matmul", "b", b.size(), k, n);
    detail::require_count("matmul", "c", c.size(), m, n);
    const auto turn = detail::take_turn(queue);
    if (!kernel_) {
        queue.fill(c, 0);
        return;
    }
    // The kernel moves four elements at a time.
    constexpr std::size_t quad = 4 * sizeof(T);
    const Buffer<T> result = c.is_aligned(quad) ? c : queue.allocate<T>(c.size());
    const auto usable = [&](const Buffer<T>& in) {
        return in.is_aligned(quad) ? detail::apart_from(queue, in, result)
                                   : detail::copy_of(queue, in);
    };
    queue.launch(kernel_, range_, usable(a), usable(b), result, m, n, k);
    if (!c.is_aligned(quad)) {
        queue.copy(result, c);
    }
}

template class MatrixProduct<float>;
template class MatrixProduct<double>;

} // namespace kiln::algorithms
