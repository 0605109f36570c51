// Finds the conditions that hold for one unbroken stretch of each row of work-items, as
//
//     if (x > 0 && x < width - 1 && y < height) ...
//
// does. A loop over the work-items then looks for that stretch's ends, and has no test inside. C++
// compilers seldom vectorise a loop that has one.
#pragma once

#include "compiler/passes/work_groups/plan.hpp"

namespace clc {

class Guards {
public:
    Guards(const Plan& plan, EffectFinder& effects) : plan_(plan), effects_(effects) {}

    /// Whether the work-items of a row for which `condition` is `wanted` are all neighbours. The
    /// condition then also changes nothing, and needs only variables that can be recomputed.
    bool is_guard(const Expression& condition, bool wanted);

private:
    /// How an integer depends on the id in x. Later kinds promise less.
    enum class Slope : std::uint8_t {
        flat,
        /// It is that id plus the start of the group, so it fits any type that the range fits.
        id,
        /// It is that id plus something flat, in a signed type, where it can't wrap around.
        shifted,
        other,
    };

    Slope slope_of(const Expression& value);
    Slope slope_of_sum(const Expression& sum);

    const Plan& plan_;
    EffectFinder& effects_;
    std::map<const Variable*, Slope> slopes_;
};

} // namespace clc
