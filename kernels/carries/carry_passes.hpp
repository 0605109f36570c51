// Scans, selections and reductions by key all work on parts of their input side by side, and each
// part needs its "carry": the total of the parts before it. For a sum in parts of two:
//
//     input      1 2  3 4  5 6
//     totals      3    7    11
//     carries     0    3    10
//
// With warps, the kernel `one_pass` finds the carries as it goes; see look_back.h. Elsewhere a part
// is a "span" that one work-item loops over, and three kernels run: `total_spans`, `scan_totals`
// and `finish_spans`. No work-group then waits for another.
#pragma once

#include "carries/layout.hpp"

namespace kiln::algorithms::detail {

class CarryPasses {
public:
    CarryPasses() = default;
    /// A carry has at most `carry_size` bytes.
    CarryPasses(const Program& program, const Layout& layout, std::size_t carry_size);

    /// The kernels take `count`, the elements in a span, the memory for the totals, and then the
    /// `others`. `count` must not be 0.
    void run(const QueueOrGraph& queue, std::size_t count, std::vector<Argument> others) const;

private:
    bool is_one_pass_ = false;
    bool is_cpu_ = false;
    std::size_t tile_ = 0;
    std::size_t carry_size_ = 0;
    GroupKernel total_;
    GroupKernel scan_;
    GroupKernel finish_;
};

} // namespace kiln::algorithms::detail
