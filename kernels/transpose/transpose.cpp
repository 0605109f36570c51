#include "building_blocks/operands.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/matrix.hpp>

namespace kiln::algorithms::detail {
namespace {

constexpr std::size_t widest_class = 64;

/// A side of the matrix as far as it matters to the tiles: a power of two, up to `widest_class`.
std::size_t side_class(std::size_t length) {
    return std::bit_ceil(std::min<std::size_t>(length, widest_class));
}

struct TransposePlan {
    /// A tile is square, unless the matrix is too narrow or too flat for that.
    TransposePlan(Builder& builder, std::size_t size, std::size_t rows, std::size_t columns,
                  Type side_type)
        : word(word_for(size)) {
        const Hardware& hardware = builder.hardware();
        // Mesa's Rusticl counts a kernel's local memory twice.
        const std::size_t bytes = std::min<std::size_t>(hardware.local_memory / 3, 16'384);
        const std::size_t most = hardware.is_cpu ? SIZE_MAX : 16 * builder.group(256);
        const std::size_t area = std::bit_floor(std::min(bytes / size, most));
        const std::size_t side = std::size_t{1}
                                 << (static_cast<unsigned>(std::countr_zero(area)) / 2U);
        tile_columns = columns < widest_class ? std::min(columns, side) : side;
        tile_rows = area / tile_columns;
        if (rows < std::min({tile_rows, columns, widest_class})) {
            tile_rows = rows;
            tile_columns = area / rows;
        }
        const std::size_t group =
            hardware.is_cpu
                ? 1
                : builder.group(std::min(area / 2, std::size_t{size < 4 ? 256U : 512U}));
        kernel = Builder::kernel(
            builder.build("transpose.cl",
                          {{"WORD", builder.type_name(word)},
                           {"WORDS", number(size / word.size)},
                           {"TILE_ROWS", number(tile_rows)},
                           {"TILE_COLUMNS", number(tile_columns)},
                           {"GAP", number(divide_up(4, size) * divide_up(32, tile_rows))},
                           {"SIDE", builder.type_name(side_type)},
                           {"BLOCK", number(size <= 8 && size == word.size
                                                ? std::min<std::size_t>(32 / size, 16)
                                                : 1)},
                           {"GROUP", number(group)}}),
            "transpose", group);
    }

    Type word;
    std::size_t tile_rows = 0;
    std::size_t tile_columns = 0;
    GroupKernel kernel;
};

} // namespace

void transpose(const QueueOrGraph& queue, const Bytes& in, const Bytes& out,
               std::size_t element_size, std::size_t rows, std::size_t columns) {
    require_count("transpose", "in", in.size() / element_size, rows, columns);
    require_count("transpose", "out", out.size() / element_size, columns, rows);
    if (rows <= 1 || columns <= 1) {
        queue.copy(in, out);
        return;
    }
    // With narrow elements, computing the addresses takes most of the time.
    const Type side =
        std::max(rows, columns) <= UINT32_MAX ? type_of<std::uint32_t> : type_of<std::uint64_t>;
    const auto plan = plan_for<TransposePlan>(queue.device(), element_size, side_class(rows),
                                              side_class(columns), side);
    const Type word = plan->word;
    const std::size_t tiles_down = divide_up(rows, plan->tile_rows);
    const auto turn = take_turn(queue);
    const AlignedOutput to(queue, out, word.size);
    const Bytes from = apart_from(queue, aligned_input(queue, in, word.size), to.bytes());
    plan->kernel.launch(queue, tiles_down * divide_up(columns, plan->tile_columns),
                        Argument::buffer(word, from), Argument::buffer(word, to.bytes()), rows,
                        columns, tiles_down);
    to.finish(queue);
}

} // namespace kiln::algorithms::detail
