#include "matmul/tilings.hpp"

#include "building_blocks/sizes.hpp"

#include <cmath>

namespace kiln::algorithms::detail {
namespace {

/// The choice of a tiling can't depend on the device's own number; see Hardware.
constexpr std::size_t usual_units = 132;

constexpr auto plain_tilings = std::to_array<Tiling>({{128, 128, 16, 8, 8, 0.77},
                                                      {128, 64, 16, 8, 8, 0.73},
                                                      {64, 128, 16, 8, 8, 0.76},
                                                      {64, 64, 16, 8, 4, 0.65},
                                                      {128, 32, 16, 8, 4, 0.59},
                                                      {32, 128, 16, 4, 8, 0.62},
                                                      {32, 32, 32, 4, 4, 0.46},
                                                      {128, 16, 16, 4, 4, 0.43},
                                                      {16, 128, 16, 4, 4, 0.54},
                                                      {32, 16, 32, 4, 4, 0.40},
                                                      {16, 32, 32, 4, 4, 0.43}});
constexpr auto half_tilings = std::to_array<Tiling>({{128, 256, 64, 16, 256, 1.31, true},
                                                     {128, 128, 64, 16, 128, 1.15, true},
                                                     {64, 128, 64, 16, 128, 1.13, true},

                                                     {128, 128, 32, 64, 64, 0.44},
                                                     {128, 64, 32, 64, 32, 0.35},
                                                     {64, 128, 32, 32, 64, 0.35},
                                                     {64, 64, 64, 32, 32, 0.32},
                                                     {32, 32, 64, 16, 16, 0.13},
                                                     {64, 16, 64, 16, 16, 0.12},
                                                     {16, 64, 64, 16, 16, 0.13},
                                                     {128, 32, 32, 32, 32, 0.21},
                                                     {32, 128, 32, 32, 32, 0.28},
                                                     {16, 16, 64, 16, 16, 0.06},
                                                     {128, 16, 16, 32, 16, 0.08},
                                                     {16, 128, 16, 16, 32, 0.14},
                                                     {64, 64, 16, 32, 32, 0.21}});
constexpr auto double_tilings = std::to_array<Tiling>({{128, 64, 16, 64, 32, 1.05},
                                                       {64, 64, 16, 32, 32, 1.08},
                                                       {64, 64, 32, 32, 32, 1.07},
                                                       {64, 32, 16, 32, 16, 0.91},
                                                       {32, 64, 16, 16, 32, 1.14},
                                                       {32, 32, 32, 16, 16, 0.96},
                                                       {64, 16, 16, 16, 16, 0.73},
                                                       {16, 64, 16, 16, 16, 0.84},
                                                       {16, 16, 32, 16, 8, 0.56}});

bool has_tensor_cores_for(const Hardware& hardware, Type type) {
    return hardware.has_tensor_cores() && type != type_of<float>;
}

} // namespace

TiledProduct::TiledProduct(const Hardware& hardware, Type type, const Geometry& shape,
                           Alignments alignments, const Tiling& tiling)
    : tiling_(tiling), shape_(shape), element_size_(type.size), sum_size_(std::max(type.size, 4U)),
      uses_tensor_cores_(has_tensor_cores_for(hardware, type)),
      a_(operand(shape.a, shape.m, tiling.m, alignments[0])),
      b_(operand(shape.b, shape.n, tiling.n, alignments[1])),
      // A checked run doesn't see such copies, and they have at least four bytes.
      copies_ahead_(hardware.has_tensor_cores() && !hardware.is_checked &&
                    std::min(a_.width, b_.width) * element_size_ >= 4),
      group_(tiling.m / tiling.own_m * (tiling.n / tiling.own_n) * (uses_tensor_cores_ ? 32 : 1)),
      c_width_(type.size == 8 ? 2 : 4), band_(tiling.m),
      band_pitch_(tiling.n + (uses_tensor_cores_ ? 8 : 4)) {
    if ((shape.n | shape.c.across | shape.c.batch | (alignments[2] / element_size_)) % c_width_ !=
        0) {
        c_width_ = 1;
    }
    const std::size_t slab = (a_.size + b_.size) * element_size_;
    if (copies_ahead_) {
        // A short product needs fewer, and then more work-groups fit on a compute unit.
        stages_ = shape.k <= 2 * tiling.k ? 2 : slab <= 10'000 || slab > 40'000 ? 4 : 3;
    }
    while (band_ > 16 &&
           band_ * band_pitch_ * sum_size_ > std::max<std::size_t>(stages_ * slab, 20'000)) {
        band_ /= 2;
    }
    local_bytes_ = std::max((stages_ * slab) + (tiling.is_for_hopper ? 1024 : 0),
                            band_ * band_pitch_ * sum_size_);
}

auto TiledProduct::operand(Geometry::Steps steps, std::size_t across, std::size_t tile,
                           std::size_t alignment) const -> Operand {
    const bool is_along_k = steps.along == 1 && (steps.across != 1 || shape_.k > across);
    const bool is_turned = is_along_k && !uses_tensor_cores_;
    // Each word must be aligned, and lie wholly inside the matrix or outside.
    const std::size_t widest = std::min<std::size_t>(
        {alignment / element_size_, 16 / element_size_, uses_tensor_cores_ ? 8U : 4U});
    const std::size_t lengths =
        widest | steps.batch | (is_along_k ? steps.across | shape_.k : steps.along | across);
    // The gap after a line puts the next in other banks.
    const std::size_t gap = tiling_.is_for_hopper                      ? 0
                            : uses_tensor_cores_ && element_size_ == 2 ? 8
                                                                       : 4;
    const bool has_lines_along_k = is_along_k && !is_turned;
    const std::size_t pitch = (has_lines_along_k ? tiling_.k : tile) + gap;
    const std::size_t width = is_turned ? 1 : lengths & -lengths;
    const std::size_t line_bytes = (is_along_k ? steps.across : steps.along) * element_size_;
    return {.tile = tile,
            .is_along_k = is_along_k,
            .is_turned = is_turned,
            .straddles = width * element_size_ == 16 && line_bytes % 128 != 0,
            .width = width,
            .pitch = pitch,
            .size = pitch * (has_lines_along_k ? tile : tiling_.k)};
}

bool TiledProduct::fits(const Hardware& hardware) const {
    const bool suits_hopper = hardware.is_hopper && copies_ahead_ && a_.width == 8 && b_.width == 8;
    return group_ <= hardware.max_group && local_bytes_ <= hardware.local_memory &&
           (suits_hopper || !tiling_.is_for_hopper);
}

// The constants here, and the tilings' rates, are a least-squares fit to the times of every tiling
// and split on 90 shapes, on an H100.
double TiledProduct::estimate(std::size_t parts, std::size_t units) const {
    Geometry shape = shape_;
    shape.split(parts, tiling_.k);
    const auto real = [](std::size_t count) { return static_cast<double>(count); };
    const double m = shape.m;
    const double n = shape.n;
    const double depth = shape.part;
    const std::size_t area = tiling_.m * tiling_.n;
    const std::size_t groups =
        divide_up(shape.m, tiling_.m) * divide_up(shape.n, tiling_.n) * shape.batch * shape.parts;

    // What one work-group takes of its compute unit: to multiply, and to fetch.
    const double terms_per_microsecond = element_size_ == 2 && uses_tensor_cores_ ? 3.7e6 : 2.5e5;
    const auto fetching = [&](const Operand& side) {
        return real(side.tile / side.width) * (side.straddles ? 6.5e-5 : 3.7e-5);
    };
    const double own = (real(area) * depth / (terms_per_microsecond * tiling_.rate)) +
                       ((fetching(a_) + fetching(b_)) * depth);
    const std::size_t per_unit = divide_up(groups, units);
    const std::size_t registers = (area * sum_size_ / 4) + (56 * group_);
    const std::size_t at_once =
        std::max<std::size_t>(std::min(65'536 / registers, 230'000 / local_bytes_), 1);
    const double lifetime =
        0.95 + (0.115 * depth / real(tiling_.k)) + (own * std::max(1.0, 80 / real(group_)));

    // The greatest of these decides, but the others add a little.
    const double edges = std::min(m, real(tiling_.m)) + std::min(n, real(tiling_.n));
    const double of_cache =
        real(groups * element_size_ * std::min(shape.part, shape.k)) * edges / 8.6e6;
    const double of_memory =
        (((m + n) * shape.k) + (m * n)) * real(shape.batch * element_size_) / 2.5e6;
    double cubes = 0;
    for (const double time : {real(per_unit) * own, real(divide_up(per_unit, at_once)) * lifetime,
                              of_cache, of_memory}) {
        cubes += time * time * time;
    }
    const double partials = m * n * real(sum_size_ * shape.parts * shape.batch);
    return std::cbrt(cubes) + (shape.parts == 1 ? 0 : 3.7 + (partials / 1.9e6));
}

std::size_t TiledProduct::best_split(std::size_t units) const {
    const std::size_t tiles =
        divide_up(shape_.m, tiling_.m) * divide_up(shape_.n, tiling_.n) * shape_.batch;
    std::size_t best = 1;
    double least = estimate(1, units);
    const auto consider = [&](std::size_t parts) {
        // The partial sums must take little memory.
        if (parts > 1 && parts * tiles <= 16 * units && estimate(parts, units) < least) {
            best = parts;
            least = estimate(parts, units);
        }
    };
    for (const std::size_t count : {1U, 2U, 3U, 4U, 6U, 8U, 12U, 16U}) {
        consider(count);
        // These give each compute unit equally many work-groups, or only some of the units one.
        consider(count * units / tiles);
        consider(units / tiles / count);
    }
    return best;
}

std::optional<TiledProduct> TiledProduct::best(const Hardware& hardware, Type type,
                                               const Geometry& shape, Alignments alignments) {
    const std::span<const Tiling> tilings = !has_tensor_cores_for(hardware, type)
                                                ? std::span<const Tiling>(plain_tilings)
                                            : type.size == 2 ? std::span<const Tiling>(half_tilings)
                                                             : double_tilings;
    std::optional<TiledProduct> best;
    double least = HUGE_VAL;
    for (const Tiling& tiling : tilings) {
        const TiledProduct product(hardware, type, shape, alignments, tiling);
        const double time = product.estimate(product.best_split(usual_units), usual_units);
        if (product.fits(hardware) && time < least) {
            best = product;
            least = time;
        }
    }
    return best;
}

Defines TiledProduct::defines(const Builder& builder) const {
    Defines defines{{"GROUP", number(group_)},
                    {"TILE_K", number(tiling_.k)},
                    {"OWN_M", number(tiling_.own_m)},
                    {"OWN_N", number(tiling_.own_n)},
                    {"STAGES", number(stages_)},
                    {"BAND", number(band_)},
                    {"BAND_PITCH", number(band_pitch_)},
                    {"C_WIDTH", number(c_width_)},
                    {"IS_CHECKED", builder.hardware().is_checked},
                    {"SWIZZLES", tiling_.is_for_hopper},
                    {"COPIES_AHEAD", copies_ahead_},
                    {"USES_TENSOR_CORES", uses_tensor_cores_}};
    if (tiling_.is_for_hopper) {
        defines.insert(only_for_hopper());
    }
    for (const auto& [prefix, own] : {std::pair(std::string("A_"), a_), {"B_", b_}}) {
        defines.insert({{prefix + "TILE", number(own.tile)},
                        {prefix + "ALONG_K", own.is_along_k},
                        {prefix + "TURNED", own.is_turned},
                        {prefix + "WIDTH", number(own.width)},
                        {prefix + "WORD", builder.type_name(word_for(own.width * element_size_))},
                        {prefix + "PITCH", number(own.pitch)},
                        {prefix + "SIZE", number(own.size)}});
    }
    return defines;
}

} // namespace kiln::algorithms::detail
