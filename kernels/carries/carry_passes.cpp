#include "carries/carry_passes.hpp"

namespace kiln::algorithms::detail {

CarryPasses::CarryPasses(const Program& program, const Layout& layout, std::size_t carry_size)
    : is_one_pass_(layout.lanes > 1), is_cpu_(layout.is_cpu), tile_(layout.tile()),
      carry_size_(carry_size),
      finish_(Builder::kernel(program, is_one_pass_ ? "one_pass" : "finish_spans", layout.group)) {
    if (!is_one_pass_) {
        total_ = Builder::kernel(program, "total_spans", layout.group);
        scan_ = Builder::kernel(program, "scan_totals", layout.group);
    }
}

void CarryPasses::run(const QueueOrGraph& queue, std::size_t count,
                      std::vector<Argument> others) const {
    if (is_one_pass_) {
        constexpr std::size_t band = 32;
        const std::size_t tiles = divide_up(count, tile_);
        const std::size_t notes = tiles + divide_up(tiles, band);
        const auto board = queue.allocate<std::uint32_t>(
            tiles == 1 ? 0 : 2 * (1 + (notes * divide_up(carry_size_, 4))));
        queue.fill(board, 0);
        others.insert(others.begin(), {count, tile_, board});
        finish_.launch(queue, tiles, others);
        return;
    }
    const std::size_t least_span = is_cpu_ ? 32'768 : 32;
    const std::size_t most_spans = is_cpu_ ? 4096 : 32'768;
    // A multiple of every pack.
    const std::size_t span = round_up(std::max(least_span, divide_up(count, most_spans)), 16U);
    const std::size_t groups = divide_up(count, span * finish_.group);
    const std::size_t spans = groups * finish_.group;
    const Bytes totals = queue.allocate<std::byte>(spans == 1 ? 0 : spans * carry_size_);
    others.insert(others.begin(), {count, span, totals});
    if (spans > 1) {
        total_.launch(queue, groups, others);
        scan_.launch(queue, 1, totals, spans);
    }
    finish_.launch(queue, groups, others);
}

} // namespace kiln::algorithms::detail
