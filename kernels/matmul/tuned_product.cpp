// Lists the tile sizes of matmul.cl. Each "tiling" is a candidate for the tuner. With the tiling
// {64, 64, 8, 8, 8}, a work-group computes a 64 by 64 tile of c, and each of its 64 work-items 8 by
// 8 elements of that. A stored result holds a hash of the list, so any change to that voids it.
//
// In matmul.cl, a "slab" is the part of a and b that a tile needs for TILE_K steps along k, and
// lies in local memory. A "share" is the part of a slab that one work-item fetches, and a "quad" is
// four elements of a row.
#include "matmul/tuned_product.hpp"

#include "building_blocks/operands.hpp"

#include <kiln/algorithms/random.hpp>
#include <kiln/algorithms/tuner.hpp>
#include <kiln/runtime.hpp>

#include <algorithm>
#include <chrono>

namespace kiln::algorithms::detail {
namespace {

/// The values of matmul.cl's macros of the same names.
struct PlainTiling {
    std::size_t tile_m;
    std::size_t tile_n;
    std::size_t tile_k;
    std::size_t item_m;
    std::size_t item_n;

    std::size_t items() const { return tile_m / item_m * (tile_n / item_n); }
};

/// The tilings worth trying on a device, with the reference first.
std::vector<PlainTiling> tilings_for(const Device& device, ProductShape shape,
                                     std::size_t element_size) {
    if (device.type() == DeviceType::cpu) {
        // PoCL takes many seconds to compile larger blocks.
        return {{32, 32, 8, 4, 4}, {32, 64, 8, 4, 8}};
    }
    std::vector<PlainTiling> tilings{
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
std::vector<PlainTiling> within(std::size_t limit, std::vector<PlainTiling> tilings) {
    const auto fits = [&](PlainTiling tiling) { return tiling.items() <= limit; };
    std::erase_if(tilings, std::not_fn(fits));
    // matmul.cl needs at least 8 items side by side.
    for (const PlainTiling small : {PlainTiling{16, 32, 8, 4, 4}, PlainTiling{4, 32, 8, 4, 4}}) {
        if (tilings.empty() && fits(small)) {
            tilings.push_back(small);
        }
    }
    return tilings;
}

TuningProblem problem_for(const Device& device, ProductShape shape, Type type, std::size_t limit) {
    const std::string name = to_string(type.kind);
    TuningProblem problem{.source = library_source("matmul.cl"),
                          .kernel = "matmul",
                          .options = library_options({{"T", name}}),
                          .size = std::to_string(shape.m) + ' ' + std::to_string(shape.n) + ' ' +
                                  std::to_string(shape.k)};
    for (const PlainTiling tiling : within(limit, tilings_for(device, shape, type.size))) {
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
        problem.source = library_source("matmul_untiled.cl");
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

/// Random matrices a and b, and room for c.
template <class T> std::array<Bytes, 3> random_matrices(const Queue& queue, ProductShape shape) {
    const Buffer<T> a = queue.allocate<T>(shape.m * shape.k);
    const Buffer<T> b = queue.allocate<T>(shape.k * shape.n);
    Philox generator;
    generator.uniform(queue, a, -1, 1);
    generator.uniform(queue, b, -1, 1);
    const Buffer<T> c = queue.allocate<T>(shape.m * shape.n);
    queue.fill(c, 0);
    return {bytes_of(a), bytes_of(b), bytes_of(c)};
}

std::array<Bytes, 3> random_matrices(const Queue& queue, Type type, ProductShape shape) {
    return type.size == 4 ? random_matrices<float>(queue, shape)
                          : random_matrices<double>(queue, shape);
}

/// The problem whose reference the device can run. Finding that takes a compiler.
TuningProblem fitting_problem(const Device& device, Type type, ProductShape shape) {
    std::size_t limit =
        std::min(device.limits().max_group_size, device.limits().max_group_extent[0]);
    while (true) {
        TuningProblem problem = problem_for(device, shape, type, limit);
        limit = build_guess(device, problem).max_group_size();
        if (problem.candidates.front().local[0] <= limit) {
            return problem;
        }
    }
}

/// Looking for a result builds a kernel, which those who never tune are spared.
bool may_have_results(const Device& device) {
    std::error_code absent;
    const Runtime runtime = device.runtime();
    const auto& cache = runtime.config().cache;
    return cache.enabled && std::filesystem::exists(cache.dir / "tuning", absent);
}

} // namespace

std::optional<TunedProduct> TunedProduct::find(Builder& builder, Type type, ProductShape shape,
                                               Tuning tuning) try {
    const Device& device = builder.device();
    if (tuning == Tuning::remembered && !may_have_results(device)) {
        return std::nullopt;
    }
    TuningProblem problem = fitting_problem(device, type, shape);
    std::optional<Tuned> tuned = find_tuned(device, problem);
    if (!tuned && tuning == Tuning::if_needed) {
        const auto [a, b, c] = random_matrices(device.queue(), type, shape);
        problem.arguments = {Argument::buffer(type, a),
                             Argument::buffer(type, b),
                             Argument::buffer(type, c),
                             shape.m,
                             shape.n,
                             shape.k};
        tuned = tune(device.queue(), problem);
    }
    if (!tuned) {
        return std::nullopt;
    }
    BuildOptions options = problem.options;
    options.defines.insert(tuned->best.defines.begin(), tuned->best.defines.end());
    TunedProduct product;
    product.type_ = type;
    product.shape_ = shape;
    product.kernel_ =
        kiln::detail::dependent_kernel(device.build(problem.source, options), problem.kernel);
    product.range_ = tuned->range;
    return product;
} catch (const Error& error) {
    // With no compiler, there is only what was bundled.
    const bool lacks_compiler =
        error.code() == ErrorCode::bundle_unfit || error.code() == ErrorCode::unavailable;
    if (!lacks_compiler || tuning == Tuning::if_needed) {
        throw;
    }
    return std::nullopt;
}

bool TunedProduct::is_quicker_than(const Device& device, const ProductKernels& other) const {
    const Queue queue = device.queue();
    const std::array<Bytes, 3> matrices = random_matrices(queue, type_, shape_);
    const auto least_time = [&](const auto& work) {
        auto least = std::chrono::steady_clock::duration::max();
        for (int round = 0; round < 3; ++round) {
            const auto start = std::chrono::steady_clock::now();
            work();
            queue.finish();
            least = std::min(least, std::chrono::steady_clock::now() - start);
        }
        return least;
    };
    const auto own = least_time([&] { run(queue, matrices[0], matrices[1], matrices[2]); });
    return own < least_time([&] { other.run(queue, matrices[0], matrices[1], matrices[2], 1, 0); });
}

void TunedProduct::run(const QueueOrGraph& queue, const Bytes& a, const Bytes& b,
                       const Bytes& c) const {
    queue.launch(kernel_, range_, Argument::buffer(type_, a), Argument::buffer(type_, b),
                 Argument::buffer(type_, c), shape_.m, shape_.n, shape_.k);
}

} // namespace kiln::algorithms::detail
