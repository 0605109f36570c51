// What reductions and scans share on the host: their type, their start value and their plain input.
#pragma once

#include "expressions/formula.hpp"

#include <kiln/algorithms/operation.hpp>

namespace kiln::algorithms::detail {

/// The type that totals are kept in, for a result of the type `out`: floats for halves.
ElementType accumulator_for(const ElementType& out);

/// A start value of the type `out`, or none, as operation.h takes it.
Argument start_argument(const ElementType& out, Start start);

/// The formula that converts a buffer's elements to an accumulator.
class Converted {
public:
    Converted(std::string_view algorithm, const Elements& in, const ElementType& accumulator);
    Converted(const Converted&) = delete;
    Converted& operator=(const Converted&) = delete;
    ~Converted() = default;

    const Formula& formula() const noexcept { return formula_; }

private:
    std::string expression_ = "x";
    Input input_;
    Formula formula_;
};

} // namespace kiln::algorithms::detail
