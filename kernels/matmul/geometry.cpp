#include "matmul/geometry.hpp"

#include "building_blocks/operands.hpp"

#include <kiln/detail/overflow.hpp>

namespace kiln::algorithms::detail {
namespace {

/// The steps of a matrix that is stored as `rows` of `columns`, with `across` for the row.
Geometry::Steps steps_of(char name, std::size_t rows, std::size_t columns, std::size_t ld,
                         std::optional<std::size_t> stride) {
    if (ld != 0 && (ld < columns || ld > INT32_MAX)) {
        refuse("matmul", std::string("'ld") + name + "' is " + std::to_string(ld) +
                             ", but must be below 2^31 and at least a stored row's length, " +
                             std::to_string(columns));
    }
    ld = ld == 0 ? columns : ld;
    return {stride.value_or(rows * ld), static_cast<std::uint32_t>(ld), 1};
}

Geometry::Steps swapped(Geometry::Steps steps) { return {steps.batch, steps.along, steps.across}; }

/// The elements from a matrix's first to its last, through all of the batch; SIZE_MAX for too many.
std::size_t reach_of(Geometry::Steps steps, std::size_t across, std::size_t along,
                     std::size_t batch) {
    if (across == 0 || along == 0 || batch == 0) {
        return 0;
    }
    const std::size_t one = ((across - 1) * steps.across) + ((along - 1) * steps.along) + 1;
    std::size_t reach = 0;
    return kiln::detail::product_overflows(batch - 1, steps.batch, reach) ||
                   kiln::detail::sum_overflows(reach, one, reach)
               ? SIZE_MAX
               : reach;
}

} // namespace

Geometry Geometry::of(ProductShape shape, const ProductOptions& options) {
    const auto [m, n, k] = shape;
    if (std::max({m, n, k, options.batch}) > INT32_MAX) {
        refuse("matmul", "m, n, k and the batch must each be below 2^31");
    }
    const auto narrow = [](std::size_t count) { return static_cast<std::uint32_t>(count); };
    Geometry all{
        .a = options.transpose_a ? swapped(steps_of('a', k, m, options.lda, options.stride_a))
                                 : steps_of('a', m, k, options.lda, options.stride_a),
        .b = options.transpose_b ? steps_of('b', n, k, options.ldb, options.stride_b)
                                 : swapped(steps_of('b', k, n, options.ldb, options.stride_b)),
        .c = steps_of('c', m, n, options.ldc, options.stride_c),
        .m = narrow(m),
        .n = narrow(n),
        .k = narrow(k),
        .batch = narrow(options.batch),
        .part = narrow(k)};
    if (all.batch == 1) {
        all.a.batch = all.b.batch = all.c.batch = 0;
    }
    const bool are_in_turn = all.c.batch >= reach_of(all.c, m, n, 1);
    const bool are_side_by_side =
        all.c.batch >= n && reach_of(all.c, 1, n, all.batch) <= all.c.across;
    if (all.batch > 1 && !are_in_turn && !are_side_by_side) {
        refuse("matmul", "with this 'stride_c', the products would overwrite each other");
    }
    return all;
}

Geometry Geometry::mirrored() const {
    Geometry mirror = *this;
    std::swap(mirror.a, mirror.b);
    std::swap(mirror.m, mirror.n);
    mirror.c = swapped(c);
    return mirror;
}

void Geometry::split(std::size_t wanted, std::size_t unit) {
    part = static_cast<std::uint32_t>(std::max(round_up(divide_up(k, wanted), unit), unit));
    parts = static_cast<std::uint32_t>(std::max<std::size_t>(divide_up(k, part), 1));
}

void require_sizes(const Geometry& shape, const ProductOptions& options, std::size_t a,
                   std::size_t b, std::size_t c) {
    const bool has_gaps = options.lda != 0 || options.ldb != 0 || options.ldc != 0 ||
                          options.stride_a || options.stride_b || options.stride_c;
    const std::size_t batch = shape.batch;
    if (!has_gaps) {
        require_count("matmul", "a", a, batch * shape.m, shape.k);
        require_count("matmul", "b", b, batch * shape.k, shape.n);
        require_count("matmul", "c", c, batch * shape.m, shape.n);
        return;
    }
    const auto require_reach = [](std::string_view name, std::size_t count, std::size_t reach) {
        if (count < reach) {
            refuse("matmul", in_quotes(name) + " has " + std::to_string(count) +
                                 " elements, but needs at least " + std::to_string(reach));
        }
    };
    require_reach("a", a, reach_of(shape.a, shape.m, shape.k, batch));
    require_reach("b", b, reach_of(shape.b, shape.n, shape.k, batch));
    require_reach("c", c, reach_of(shape.c, shape.m, shape.n, batch));
}

} // namespace kiln::algorithms::detail
