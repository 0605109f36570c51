// Reductions and scans of a buffer.
#include "carries/carry_passes.hpp"
#include "fold/reduce_plan.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/fold.hpp>

namespace kiln::algorithms::detail {

class ScanPlan {
public:
    ScanPlan(Builder& builder, const Formula& formula, const Operation& operation,
             const ElementType& out) {
        const std::size_t size = formula.result.type.size;
        Layout layout(builder, size);
        layout.holding(std::max<std::size_t>(formula.widest_input(), out.type.size), size, 32);
        Specialisation text = layout.specialise(builder);
        text.set_formula(formula);
        text.set_operation(operation, formula.result);
        text.define_type("OUT", out);
        passes_ = CarryPasses(text.build("scan.cl"), layout, size);
    }

    void run(const QueueOrGraph& queue, const Formula& formula, std::size_t count,
             const Elements& out, Start start, Scan kind) const {
        require_count("scan", "out", out.size(), count);
        if (count == 0) {
            return;
        }
        const auto turn = take_turn(queue);
        std::vector<Argument> arguments{typed(out), start_argument(out.element, start),
                                        kind == Scan::inclusive ? 1U : 0U};
        formula.add_arguments(arguments,
                              [&](const Bytes& in) { return same_or_apart(queue, in, out.bytes); });
        passes_.run(queue, count, std::move(arguments));
    }

private:
    CarryPasses passes_;
};

void reduce(const QueueOrGraph& queue, const Elements& in, const Elements& result, Start start,
            const Operation& operation) {
    const Converted input("reduce", in, accumulator_for(result.element));
    plan_for<ReducePlan>(queue.device(), input.formula(), operation, result.element)
        ->run(queue, input.formula(), in.size(), result, start);
}

void scan(const QueueOrGraph& queue, const Elements& in, const Elements& out, Start start,
          const Operation& operation, Scan kind) {
    const Converted input("scan", in, accumulator_for(out.element));
    plan_for<ScanPlan>(queue.device(), input.formula(), operation, out.element)
        ->run(queue, input.formula(), in.size(), out, start, kind);
}

struct RawFold::Plans {
    Device device;
    std::shared_ptr<const ReducePlan> reduce;
    std::shared_ptr<const ScanPlan> scan;
};

RawFold::RawFold(const Device& device, const ElementType& element, const ElementType& accumulator,
                 const Operation& operation) {
    const Converted input("fold", {{}, element}, accumulator_for(accumulator));
    plans_ = std::make_shared<const Plans>(
        Plans{device, plan_for<ReducePlan>(device, input.formula(), operation, accumulator),
              plan_for<ScanPlan>(device, input.formula(), operation, accumulator)});
}

void RawFold::reduce(const QueueOrGraph& queue, const Elements& in, const Elements& result,
                     Start start) const {
    const Converted input("reduce", in, accumulator_for(result.element));
    plans_->reduce->run(queue, input.formula(), in.size(), result, start);
}

void RawFold::scan(const QueueOrGraph& queue, const Elements& in, const Elements& out, Start start,
                   Scan kind) const {
    const Converted input("scan", in, accumulator_for(out.element));
    plans_->scan->run(queue, input.formula(), in.size(), out, start, kind);
}

} // namespace kiln::algorithms::detail
