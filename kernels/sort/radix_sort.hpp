#pragma once

#include "building_blocks/operands.hpp"
#include "plans/builder.hpp"

#include <kiln/algorithms/sort.hpp>

namespace kiln::algorithms::detail {

/// Keys, and the values that go with them.
struct SortPairs {
    Bytes keys{};
    Bytes values{};
};

/// What a sort moves along with its keys.
struct SortCargo {
    /// The largest value that the passes move. Beyond it, moving each one once is quicker.
    static constexpr std::uint32_t max_size = 16;

    /// The size of a value; 0 for none.
    std::uint32_t size = 0;
    /// The values aren't read, but start as the keys' positions.
    std::uint32_t are_positions = 0;
};

/// The passes of a radix sort; see sort_tiles.cl and sort_spans.cl.
class RadixSort {
public:
    RadixSort(Builder& builder, Type key, SortCargo cargo);

    /// `in` and `out` may overlap. With no `out.keys`, only positions are wanted. The caller holds
    /// the queue's turn.
    void run(const QueueOrGraph& queue, const SortPairs& in, const SortPairs& out,
             SortOrder order) const;

private:
    /// One sort, with its buffers ready for the kernels.
    struct Job;
    void sort_tiles(const Job& job) const;
    void sort_spans(const Job& job) const;

    Type key_word_;
    Type value_word_;
    bool has_warps_;
    bool is_cpu_;
    std::size_t digits_;
    std::size_t passes_;
    /// The most keys that `whole_` sorts.
    std::size_t small_;
    std::size_t value_size_;
    GroupKernel whole_;
    GroupKernel count_;
    GroupKernel scan_;
    GroupKernel move_;
};

} // namespace kiln::algorithms::detail
