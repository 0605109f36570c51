// kiln::grid, which turns CUDA's way of giving a launch's size into a Range.
#include "errors/raise.hpp"

#include <kiln/detail/overflow.hpp>
#include <kiln/range.hpp>

namespace kiln {

Range grid(const Extent& groups, const Extent& local, std::size_t shared_memory) {
    const auto count = [](const Extent& extent, std::size_t axis) {
        return axis < extent.dimensions() ? extent[axis] : 1;
    };
    std::array<std::size_t, 3> items{};
    bool fits = !groups.negative() && !local.negative() && groups.dimensions() != 0 &&
                local.dimensions() != 0;
    for (std::size_t axis = 0; axis < items.size(); ++axis) {
        fits = fits &&
               !detail::product_overflows(count(groups, axis), count(local, axis), items[axis]);
    }
    if (!fits) {
        detail::raise(ErrorCode::invalid_range,
                      "a grid needs groups and their size, neither negative nor too many to count");
    }
    const auto extent = [&](std::size_t x, std::size_t y, std::size_t z) {
        const std::size_t dimensions = std::max(groups.dimensions(), local.dimensions());
        if (dimensions == 1) {
            return Extent(x);
        }
        return dimensions == 2 ? Extent(x, y) : Extent(x, y, z);
    };
    return {.global = extent(items[0], items[1], items[2]),
            .local = extent(count(local, 0), count(local, 1), count(local, 2)),
            .shared_memory = shared_memory};
}

} // namespace kiln
