// Reductions by segment and along an axis. Where the segments or columns are too few to fill the
// device, each is cut into parts, whose totals a second level folds.
#include "fold/reduce_plan.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/segments.hpp>
#include <kiln/detail/overflow.hpp>

namespace kiln::algorithms::detail {
namespace {

/// The segments of `count` elements: those between `offsets`, or with none, of equal length.
struct Segments {
    Elements offsets;
    std::size_t segments;
    std::size_t count;

    std::size_t mean_length() const { return count / segments; }
};

class SegmentPlan {
public:
    SegmentPlan(Builder& builder, const Formula& formula, const Operation& operation,
                const ElementType& out, Type offset)
        : levels_(builder, "reduce_segments.cl", formula, operation, out,
                  {{"OFFSET", builder.type_name(offset)}}) {}

    void run(const QueueOrGraph& queue, const Formula& formula, const Segments& list,
             const Elements& out) const {
        const std::size_t units = queue.device().limits().compute_units;
        const Layout& layout = levels_.first().layout;
        const std::size_t least_part = layout.is_cpu       ? 16'384
                                       : layout.lanes == 1 ? 64
                                                           : layout.tile();
        const std::size_t wanted_pieces = units * (layout.lanes == 1 && !layout.is_cpu ? 1024 : 16);
        const std::size_t worthwhile = list.mean_length() / least_part;
        // On a CPU, parts also keep the rounding errors of a long sum small.
        const std::size_t parts =
            worthwhile < 4
                ? 1
                : std::min({worthwhile, std::size_t{4096},
                            layout.is_cpu ? SIZE_MAX : divide_up(wanted_pieces, list.segments)});
        const Elements totals =
            levels_.allocate_totals(queue, parts == 1 ? 0 : list.segments * parts);
        launch(queue, levels_.first(), formula, list, parts, totals.bytes, out);
        if (parts > 1) {
            launch(queue, levels_.later(), Converted({}, totals, totals.element).formula(),
                   {{{}, list.offsets.element}, list.segments, totals.size()}, 1, {}, out);
        }
    }

private:
    /// How many pieces of `length` elements each warp takes; see reduce_segments.cl.
    static std::size_t per_warp(const Layout& layout, std::size_t pieces, std::size_t length,
                                bool are_equal, std::size_t units) {
        length = std::max<std::size_t>(length, 1);
        if (layout.lanes == 1) {
            return layout.is_cpu ? divide_up(16'384, length + 4) : 1;
        }
        const std::size_t warps_to_fill = 32 * units;
        // Where the lengths differ, the longest pieces hold up their warps, so it takes more.
        const bool are_many = pieces >= warps_to_fill / (are_equal ? 4 : 1);
        if (length > layout.chunk() * (are_many ? 4 : 1)) {
            return 0;
        }
        // Lanes fold short pieces side by side, but a warp folds longer ones in turn.
        constexpr std::size_t mostly_short = 16;
        const std::size_t to_keep_busy = length <= mostly_short ? 32 : layout.chunk() / length;
        return std::clamp<std::size_t>(std::min(to_keep_busy, pieces / warps_to_fill), 1, 32);
    }

    void launch(const QueueOrGraph& queue, const ReduceLevels::Level& level, const Formula& formula,
                const Segments& list, std::size_t parts, const Bytes& totals,
                const Elements& out) const {
        const std::size_t pieces = list.segments * parts;
        const std::size_t each =
            per_warp(level.layout, pieces, list.count / pieces, list.offsets.bytes.empty(),
                     queue.device().limits().compute_units);
        const std::size_t groups =
            each == 0 ? pieces : divide_up(pieces, each * level.layout.warps());
        levels_.launch(queue, level, groups,
                       {typed(list.offsets), list.count, list.mean_length(), parts, pieces, each},
                       formula, totals, out);
    }

    ReduceLevels levels_;
};

/// `arrays` matrices with `length` rows of `width` elements.
struct Columns {
    std::size_t arrays;
    std::size_t length;
    std::size_t width;
};

class ColumnPlan {
public:
    ColumnPlan(Builder& builder, const Formula& formula, const Operation& operation,
               const ElementType& out)
        : per_item_(builder.hardware().is_cpu ? divide_up(4096, formula.result.type.size) : 1),
          levels_(builder, "reduce_columns.cl", formula, operation, out,
                  {{"COLUMNS", number(per_item_)}}) {}

    void run(const QueueOrGraph& queue, const Formula& formula, Columns shape,
             const Elements& out) const {
        Elements totals = launch(queue, levels_.first(), formula, shape, out);
        while (!totals.bytes.empty()) {
            shape.length = totals.size() / out.size();
            totals = launch(queue, levels_.later(), Converted({}, totals, totals.element).formula(),
                            shape, out);
        }
    }

private:
    /// Returns the totals, or none if it has written `out`.
    Elements launch(const QueueOrGraph& queue, const ReduceLevels::Level& level,
                    const Formula& formula, Columns shape, const Elements& out) const {
        const auto [arrays, length, width] = shape;
        const std::size_t group = level.kernel.group;
        const std::size_t items = arrays * divide_up(width, per_item_);
        const std::size_t to_fill = divide_up(4096 * queue.device().limits().compute_units, items);
        const bool is_small = items * length <= (1U << 22U);
        const std::size_t wanted =
            level.layout.is_cpu ? 1
                                : std::clamp<std::size_t>(length / (is_small ? 8 : 32), 1, to_fill);
        // Wide rows coalesce better, but a small array needs many slices to get by with one level.
        const std::size_t across =
            std::min({std::bit_ceil(items), group, std::size_t{is_small ? 8U : 32U}});
        const std::size_t slices = std::min(std::bit_floor(wanted), group / across);
        // No sum is so long that it loses much to rounding.
        const std::size_t parts = is_small && length <= 128 * slices
                                      ? 1
                                      : std::max(wanted / slices, divide_up(length, 4096 * slices));
        Elements totals = levels_.allocate_totals(queue, parts == 1 ? 0 : out.size() * parts);
        levels_.launch(queue, level, divide_up(items, group / slices) * parts,
                       {arrays, length, width, parts, slices}, formula, totals.bytes, out);
        return totals;
    }

    /// The columns that one work-item folds.
    std::size_t per_item_;
    ReduceLevels levels_;
};

void fold_segments(const QueueOrGraph& queue, const Formula& formula, Segments list,
                   const Elements& out, const Operation& operation) {
    const auto plan = plan_for<SegmentPlan>(queue.device(), formula, operation, out.element,
                                            list.offsets.element.type);
    if (list.segments != 0) {
        const auto turn = take_turn(queue);
        list.offsets.bytes = apart_from(queue, list.offsets.bytes, out.bytes);
        plan->run(queue, formula, list, out);
    }
}

/// The array as matrices whose columns run along `axis`. Throws ArgumentError unless the buffers
/// have `in` and `out` elements for it.
Columns columns_along(const Extent& shape, std::size_t axis, std::size_t in, std::size_t out) {
    if (axis >= shape.dimensions() || shape.negative()) {
        refuse("reduce_axis", "the shape has no axis " + std::to_string(axis) + ", or is negative");
    }
    std::size_t width = 1;
    std::size_t results = 1;
    for (std::size_t other = 0; other < shape.dimensions(); ++other) {
        if (other != axis && kiln::detail::product_overflows(results, shape[other], results)) {
            refuse("reduce_axis", "the shape is too large");
        }
        width = other < axis ? results : width;
    }
    if (results == 0 ? out != 0 : out % results != 0) {
        refuse("reduce_axis", "'out' has " + std::to_string(out) +
                                  " elements, but each array gives " + std::to_string(results));
    }
    require_count("reduce_axis", "in", in, out, shape[axis]);
    return {out == 0 ? 0 : out / width, shape[axis], width};
}

} // namespace

void reduce_segments(const QueueOrGraph& queue, const Elements& in, const Elements& offsets,
                     const Elements& out, const Operation& operation) {
    require_count("reduce_segments", "offsets", offsets.size(), out.size() + 1);
    const Converted input("reduce_segments", in, accumulator_for(out.element));
    fold_segments(queue, input.formula(), {offsets, out.size(), in.size()}, out, operation);
}

void reduce_axis(const QueueOrGraph& queue, const Elements& in, const Elements& out,
                 const Extent& shape, std::size_t axis, const Operation& operation) {
    const Columns columns = columns_along(shape, axis, in.size(), out.size());
    const Converted input("reduce_axis", in, accumulator_for(out.element));
    if (axis == 0) {
        const Elements no_offsets({}, element_of<std::uint64_t>);
        fold_segments(queue, input.formula(), {no_offsets, out.size(), in.size()}, out, operation);
        return;
    }
    const auto plan = plan_for<ColumnPlan>(queue.device(), input.formula(), operation, out.element);
    if (columns.arrays != 0) {
        const auto turn = take_turn(queue);
        plan->run(queue, input.formula(), columns, out);
    }
}

} // namespace kiln::algorithms::detail
