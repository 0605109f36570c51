// Reduces in one or two levels. Where there is too much for one work-group, the first level cuts
// the input into parts and folds each to a total. The second folds those totals:
//
//     input      1 2  3 4  5 6
//     totals      3    7    11
//     result           21
#pragma once

#include "carries/layout.hpp"
#include "fold/accumulator.hpp"

namespace kiln::algorithms::detail {

/// The kernels for both levels, from one device file.
class ReduceLevels {
public:
    /// `out` is the type of the result. `defines` get the prefix KILN_.
    ReduceLevels(Builder& builder, const std::string& file, const Formula& formula,
                 const Operation& operation, const ElementType& out, const Defines& defines = {});

    struct Level {
        Layout layout;
        GroupKernel kernel;
    };
    const Level& first() const noexcept { return first_; }
    const Level& later() const noexcept { return later_; }

    /// Room for `count` totals.
    Elements allocate_totals(const QueueOrGraph& queue, std::size_t count) const {
        return {queue.allocate<std::byte>(count * accumulator_.type.size), accumulator_};
    }
    /// Launches a level that writes to `totals`, or to `out` if that is empty. The kernel takes the
    /// `arguments`, those two, and then the formula's inputs.
    void launch(const QueueOrGraph& queue, const Level& level, std::size_t groups,
                std::vector<Argument> arguments, const Formula& formula, const Bytes& totals,
                const Elements& out) const;

private:
    ElementType accumulator_;
    Level first_;
    Level later_;
};

/// Reduces all values of a formula to one.
class ReducePlan {
public:
    ReducePlan(Builder& builder, const Formula& formula, const Operation& operation,
               const ElementType& out)
        : levels_(builder, "reduce.cl", formula, operation, out) {}

    /// `start` is of the type of `result`.
    void run(const QueueOrGraph& queue, const Formula& formula, std::size_t count,
             const Elements& result, Start start) const;

private:
    ReduceLevels levels_;
};

} // namespace kiln::algorithms::detail
