#include "matmul/product_kernels.hpp"

#include "expressions/formula.hpp"

namespace kiln::algorithms::detail {
namespace {

/// With more columns, reading b again for each few rows of a takes too long.
constexpr std::size_t max_vector_columns = 4;

bool suits_single_elements(const Geometry& shape) {
    const std::size_t size = std::size_t{shape.m} * shape.n;
    const std::size_t most_k = size <= 128 && shape.batch >= 256 ? 128 : 16;
    const bool is_narrow = std::min(shape.m, shape.n) <= 8;
    return size <= (is_narrow ? 1024 : 128) && shape.k <= most_k &&
           size < (1U << 31U) / shape.batch;
}

} // namespace

ProductKernels::ProductKernels(Builder& builder, Type type, const Geometry& shape,
                               Alignments alignments)
    : stored_(stored_type({type})), sum_(type.size == 8 ? type : type_of<float>), shape_(shape) {
    const Hardware& hardware = builder.hardware();
    const std::size_t units = builder.device() ? builder.device().limits().compute_units : 1;
    const bool has_groups = !hardware.is_cpu && hardware.max_group >= 32;
    if (has_groups && suits_single_elements(shape)) {
        use_elements(builder);
    } else if (has_groups && std::min(shape.m, shape.n) <= max_vector_columns) {
        use_vectors(builder, units);
    } else if (const auto tiles = has_groups ? TiledProduct::best(hardware, type, shape, alignments)
                                             : std::nullopt) {
        use_tiles(builder, *tiles, units);
    } else {
        use_blocks(builder, units);
    }
    // A bundle doesn't know how many compute units there will be to split among.
    if (shape_.parts > 1 || !builder.device()) {
        const std::size_t group = hardware.is_cpu ? 1 : builder.group(256);
        finish_ = build(builder, "product_finish.cl", "finish", {{"GROUP", number(group)}}, group);
    }
}

GroupKernel ProductKernels::build(Builder& builder, const std::string& file, const char* name,
                                  Defines defines, std::size_t group) const {
    defines.insert({{"STORED", builder.type_name(stored_)},
                    {"SUM", builder.type_name(sum_)},
                    {"IS_HALF", stored_.size == 2}});
    return Builder::kernel(builder.build(file, std::move(defines)), name, group);
}

void ProductKernels::use_elements(Builder& builder) {
    product_ = build(builder, "product_elements.cl", "product", {}, builder.group(256));
    groups_ = divide_up(std::size_t{shape_.m} * shape_.n * shape_.batch, product_.group);
    covers_batch_ = true;
}

void ProductKernels::use_vectors(Builder& builder, std::size_t units) {
    is_mirrored_ = shape_.m < shape_.n;
    shape_ = is_mirrored_ ? shape_.mirrored() : shape_;
    const std::size_t m = shape_.m;
    const std::size_t k = std::max<std::size_t>(shape_.k, 1);
    const std::size_t group = builder.group(256);
    const std::size_t rows = m < 4 || m * k * shape_.batch < (1U << 18U) ? 1 : 4;
    const std::size_t turns = rows == 1 ? 8 : 4;
    product_ = build(builder, "product_vectors.cl", "product",
                     {{"GROUP", number(group)},
                      {"ROWS", number(rows)},
                      {"TURNS", number(turns)},
                      {"COLUMNS", number(shape_.n)}},
                     group);

    // Loads coalesce if there are enough slices where `a` runs along k, and else enough rows.
    const bool is_along_k = shape_.a.along == 1;
    const std::size_t item_rows = divide_up(m, rows);
    const std::size_t useful = std::bit_ceil(divide_up(k, turns));
    const std::size_t to_fill = std::bit_ceil(divide_up(1024 * units, item_rows * shape_.batch));
    const std::size_t spare = divide_up(group, std::bit_ceil(item_rows));
    const std::size_t least = is_along_k ? std::min<std::size_t>(useful, 32) : 1;
    const std::size_t most =
        is_along_k ? group : std::max(group / (k * m < (1U << 20U) ? 8 : 32), spare);
    const std::size_t slices = std::min(std::max({std::min(useful, to_fill), least, spare}), most);
    groups_ = divide_up(item_rows, group / slices);
    own_arguments_ = {std::countr_zero(slices)};

    // A second launch takes as long as several rounds of loads.
    const std::size_t rounds = k / (slices * turns);
    const std::size_t parts = std::min(8 * units / (groups_ * shape_.batch), rounds);
    shape_.split(rounds <= 6 ? 1 : std::max<std::size_t>(parts, 1), slices * turns);
}

void ProductKernels::use_tiles(Builder& builder, const TiledProduct& tiles, std::size_t units) {
    const Tiling& tiling = tiles.tiling();
    product_ = build(builder, "product_tiles.cl", "product", tiles.defines(builder), tiles.group());
    const std::size_t across = divide_up(shape_.n, tiling.n);
    groups_ = divide_up(shape_.m, tiling.m) * across;
    own_arguments_ = {across, local<Vec<std::uint32_t, 4>>(divide_up(tiles.local_bytes(), 16))};
    shape_.split(tiles.best_split(units), tiling.k);
}

void ProductKernels::use_blocks(Builder& builder, std::size_t units) {
    // The kernel's vectors run along the rows of c.
    const std::size_t lanes = 64 / sum_.size;
    is_mirrored_ = shape_.n < lanes && shape_.n < shape_.m;
    shape_ = is_mirrored_ ? shape_.mirrored() : shape_;
    const std::size_t block = builder.hardware().is_cpu ? 4 * lanes : lanes;
    const std::size_t depth = builder.hardware().is_cpu ? 64 : 8;
    product_ =
        build(builder, "product_blocks.cl", "product",
              {{"BLOCK", number(block)}, {"DEPTH", number(depth)}, {"LANES", number(lanes)}}, 1);
    const std::size_t across = divide_up(shape_.n, block);
    groups_ = divide_up(shape_.m, block) * across;
    own_arguments_ = {across};
    const std::size_t parts =
        std::min<std::size_t>(4 * units / (groups_ * shape_.batch), shape_.k / 4096);
    shape_.split(std::max<std::size_t>(parts, 1), depth);
}

void ProductKernels::run(const QueueOrGraph& queue, const Bytes& a, const Bytes& b, const Bytes& c,
                         double alpha, double beta) const {
    Geometry shape = shape_;
    if (alpha == 0 || shape.k == 0) {
        shape.k = 0;
        shape.parts = 1;
        alpha = 0;
    }
    const std::size_t size = std::size_t{shape.m} * shape.n;
    const std::size_t all_parts = std::size_t{shape.batch} * shape.parts;
    const Bytes partials =
        queue.allocate<std::byte>(shape.parts == 1 ? 0 : size * all_parts * sum_.size);
    const auto factor = [&](double value) {
        return sum_.size == 8 ? Argument(value) : Argument(static_cast<float>(value));
    };
    std::vector<Argument> arguments{Argument::buffer(stored_, is_mirrored_ ? b : a),
                                    Argument::buffer(stored_, is_mirrored_ ? a : b),
                                    Argument::buffer(stored_, c),
                                    Argument::buffer(sum_, partials),
                                    shape,
                                    factor(alpha),
                                    factor(beta)};
    const auto launch = [&](const GroupKernel& kernel, std::size_t groups, std::size_t layers,
                            const std::vector<Argument>& own) {
        const std::size_t shared = arguments.size();
        arguments.insert(arguments.end(), own.begin(), own.end());
        queue.launch(kernel.kernel,
                     {.global = {groups * kernel.group, layers}, .local = {kernel.group, 1}},
                     arguments);
        arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(shared), arguments.end());
    };
    launch(product_, groups_, covers_batch_ ? 1 : all_parts, own_arguments_);
    if (shape.parts > 1) {
        const std::size_t group = finish_.group;
        const std::size_t least_rows = std::min<std::size_t>({std::bit_ceil(size), 8, group});
        const std::size_t slices =
            std::min(std::bit_ceil(divide_up(shape.parts, 8)), group / least_rows);
        launch(finish_, divide_up(size, group / slices), shape.batch, {std::countr_zero(slices)});
    }
}

} // namespace kiln::algorithms::detail
