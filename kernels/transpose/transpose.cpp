#include "building_blocks/group_limit.hpp"
#include "building_blocks/library_program.hpp"
#include "building_blocks/operands.hpp"

#include <kiln/algorithms/matrix.hpp>

#include <bit>

namespace kiln::algorithms::detail {

void transpose(const Queue& queue, const Bytes& in, const Bytes& out, std::size_t element_size,
               std::size_t rows, std::size_t columns) {
    require_count("transpose", "in", in.size() / element_size, rows, columns);
    require_count("transpose", "out", out.size() / element_size, columns, rows);
    if (rows <= 1 || columns <= 1) {
        const auto turn = take_turn(queue);
        queue.copy(in, out);
        return;
    }
    // An element moves in the widest words that it and the buffers allow.
    std::uint32_t size = 16;
    while (element_size % size != 0 || !in.is_aligned(size) || !out.is_aligned(size)) {
        size /= 2;
    }
    const Type word = word_of(size);

    const Device device = queue.device();
    std::size_t tile = 64;
    const std::size_t max_tile_bytes = std::min<std::size_t>(device.limits().local_memory, 20'000);
    while (tile * (tile + 1) * element_size > max_tile_bytes) {
        tile /= 2;
    }
    GroupLimit limit(device);
    std::size_t step = 0;
    Kernel kernel;
    do {
        const std::size_t group = std::bit_floor(limit.at_most(512));
        tile = std::min(tile, group);
        step = std::min({group / tile, tile, std::bit_floor(device.limits().max_group_extent[1])});
        kernel = build_library(device, "transpose.cl",
                               {{"WORD", type_name(device, word)},
                                {"WORDS", number(element_size / size)},
                                {"TILE", number(tile)},
                                {"STEP", number(step)}})
                     .kernel("transpose");
    } while (!limit.admits(kernel, tile * step));

    const auto turn = take_turn(queue);
    queue.launch(
        kernel,
        {.global = {round_up(rows, tile), divide_up(columns, tile) * step}, .local = {tile, step}},
        Argument::buffer(word, apart_from(queue, in, out)), Argument::buffer(word, out), rows,
        columns);
}

} // namespace kiln::algorithms::detail
