#include "sort/radix_sort.hpp"

#include "sort/key_order.hpp"

namespace kiln::algorithms::detail {

struct RadixSort::Job {
    /// What pass `pass` reads, and what it writes. The last one writes `out`.
    const SortPairs& from(std::size_t pass) const { return pass == 0 ? in : between(pass - 1); }
    const SortPairs& to(std::size_t pass) const {
        return pass + 1 == sort.passes_ ? out : between(pass);
    }
    const SortPairs& between(std::size_t pass) const {
        return (sort.passes_ - pass) % 2 == 0 ? spare : second_spare;
    }

    Argument keys(const SortPairs& pairs) const {
        return Argument::buffer(sort.key_word_, pairs.keys);
    }
    Argument values(const SortPairs& pairs) const {
        return Argument::buffer(sort.value_word_, pairs.values);
    }

    const RadixSort& sort;
    const QueueOrGraph& queue;
    std::size_t count;
    std::size_t flip;
    SortPairs in;
    SortPairs out;
    SortPairs spare{};
    /// That is `out`, with keys of its own if that has none.
    SortPairs second_spare{};
};

RadixSort::RadixSort(Builder& builder, Type key, SortCargo cargo)
    : key_word_(word_for(key.size)), value_word_(word_for(std::max(cargo.size, 1U))),
      has_warps_(builder.hardware().has_warps()), is_cpu_(builder.hardware().is_cpu),
      // A GPU with no warps keeps each work-item's counts in registers.
      digits_(has_warps_ || is_cpu_ ? 256 : 16),
      passes_(std::size_t{key.size} * (digits_ == 256 ? 1 : 2)), small_(is_cpu_ ? 32'768 : 64),
      value_size_(cargo.size) {
    Defines defines{{"DIGIT_BITS", std::countr_zero(digits_)},
                    {"WORD", builder.type_name(value_word_)},
                    {"WORDS", number(std::max(cargo.size, 1U) / value_word_.size)},
                    {"HAS_VALUES", cargo.size != 0},
                    {"ARE_POSITIONS", cargo.are_positions != 0}};
    const Headers headers{{"key", key_order_macros(key)}};
    if (!has_warps_) {
        const std::size_t group = is_cpu_ ? 1 : builder.group(256);
        defines["KILN_GROUP"] = number(group);
        const Program program = builder.build("sort_spans.cl", defines, headers);
        whole_ = Builder::kernel(program, "sort_span", 1);
        count_ = Builder::kernel(program, "count_spans", group);
        scan_ = Builder::kernel(program, "scan_totals", group);
        move_ = Builder::kernel(program, "move_spans", group);
        return;
    }
    const std::size_t group = builder.group(384);
    const std::size_t widest = std::max({key.size, cargo.size, 4U});
    // Beside the tile, local memory has each warp's counts, and 8 bytes and a little for each
    // digit.
    const std::size_t for_tile = Hardware::local_memory_steps[0] - (group * 32) - 2200;
    // The checks make unrolled code very slow to compile.
    const std::size_t most_rows = builder.hardware().is_checked ? 3 : 20;
    const std::size_t rows = std::min(for_tile / (group * widest), most_rows);
    small_ = group * rows;
    defines.insert({{"KILN_WARP_SIZE", 32},
                    {"GROUP", number(group)},
                    {"ROWS", number(rows)},
                    limit_registers(group, 2)});
    const Program program = builder.build("sort_tiles.cl", defines, headers);
    whole_ = Builder::kernel(program, "sort_tile", group);
    count_ = Builder::kernel(program, "count_keys", group);
    move_ = Builder::kernel(program, "sort_pass", group);
}

void RadixSort::run(const QueueOrGraph& queue, const SortPairs& in, const SortPairs& out,
                    SortOrder order) const {
    const std::size_t count = in.keys.size() / key_word_.size;
    const AlignedOutput out_values(queue, out.values, value_word_.size);
    const bool is_one_tile = has_warps_ && count <= small_;
    // The first pass may read what a later one writes.
    const auto usable = [&](const Bytes& from, const Bytes& own_out, const Bytes& other_out) {
        const Bytes apart = apart_from(queue, from, other_out);
        return is_one_tile || passes_ % 2 == 0 ? same_or_apart(queue, apart, own_out)
                                               : apart_from(queue, apart, own_out);
    };
    Job job{.sort = *this,
            .queue = queue,
            .count = count,
            .flip = order == SortOrder::descending ? digits_ - 1 : 0,
            .in = {usable(in.keys, out.keys, out_values.bytes()),
                   usable(aligned_input(queue, in.values, value_word_.size), out_values.bytes(),
                          out.keys)},
            .out = {out.keys, out_values.bytes()}};
    job.second_spare = job.out;
    if (!is_one_tile && passes_ > 1) {
        job.spare = {queue.allocate<std::byte>(in.keys.size()),
                     queue.allocate<std::byte>(count * value_size_)};
        if (out.keys.empty() && passes_ > 2) {
            job.second_spare.keys = queue.allocate<std::byte>(in.keys.size());
        }
    }
    has_warps_ ? sort_tiles(job) : sort_spans(job);
    out_values.finish(queue);
}

void RadixSort::sort_tiles(const Job& job) const {
    const QueueOrGraph& queue = job.queue;
    if (job.count <= small_) {
        whole_.launch(queue, 1, job.keys(job.in), job.values(job.in), job.keys(job.out),
                      job.values(job.out), job.count, job.flip);
        return;
    }
    const std::size_t tiles = divide_up(job.count, small_);
    const auto board = queue.allocate<std::uint64_t>(passes_ + ((passes_ + tiles) * digits_));
    queue.fill(board, 0);
    // A work-group counts in 32 bits.
    const std::size_t to_fill =
        std::max(4 * queue.device().limits().compute_units, job.count >> 30U);
    count_.launch(queue, std::min(2 * tiles, to_fill), job.keys(job.in), job.count, job.flip,
                  board);
    for (std::size_t pass = 0; pass < passes_; ++pass) {
        move_.launch(queue, tiles, job.keys(job.from(pass)), job.values(job.from(pass)),
                     job.keys(job.to(pass)), job.values(job.to(pass)), job.count, job.flip, pass,
                     board);
    }
}

void RadixSort::sort_spans(const Job& job) const {
    const QueueOrGraph& queue = job.queue;
    if (job.count <= small_) {
        whole_.launch(queue, 1, job.keys(job.in), job.values(job.in), job.keys(job.second_spare),
                      job.values(job.second_spare), job.keys(job.spare), job.values(job.spare),
                      job.count, job.flip);
        return;
    }
    const std::size_t most_spans = is_cpu_ ? 256 : 16'384;
    const std::size_t span = std::max(small_ / 2, divide_up(job.count, most_spans));
    const std::size_t groups = divide_up(job.count, span * move_.group);
    const auto table = queue.allocate<std::uint64_t>(digits_ * groups * move_.group);
    for (std::size_t pass = 0; pass < passes_; ++pass) {
        const SortPairs& from = job.from(pass);
        count_.launch(queue, groups, job.keys(from), job.count, span, job.flip, pass, table);
        scan_.launch(queue, 1, table, table.size());
        move_.launch(queue, groups, job.keys(from), job.values(from), job.keys(job.to(pass)),
                     job.values(job.to(pass)), job.count, span, job.flip, pass, table);
    }
}

} // namespace kiln::algorithms::detail
