#pragma once

#include "sweep/draws.hpp"

namespace bench {

/// One shape of one algorithm, ready for both sides. Kiln is called with no plan.
struct Contest {
    std::string shape;
    std::function<void()> kiln;
    Library::Run baseline;
    /// Throws unless the results of each side's first run are right.
    std::function<void()> check;
};

Contest array_contest(Draws& draws, Library& library, Algorithm algorithm);

enum class FourierKind : std::uint8_t { complex, real, volume, columns };
Contest fourier_contest(Draws& draws, Library& library, FourierKind kind);

Contest product_contest(Draws& draws, Library& library, ElementKind type);
Contest axis_contest(Draws& draws, Library& library);
Contest transpose_contest(Draws& draws);

/// Each compares 256 KiB at the start, in the middle and at the end of two results. `require_near`
/// multiplies the baseline's by `scale`.
void require_equal(const kiln::Queue& queue, const Bytes& own, const Bytes& other);
void require_near(const kiln::Queue& queue, ElementKind type, const Bytes& own, const Bytes& other,
                  double scale = 1);

} // namespace bench
