#include "expressions/specialisation.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/transform.hpp>

namespace kiln::algorithms::detail {
namespace {

struct TransformPlan {
    TransformPlan(Builder& builder, const Formula& formula) {
        const bool is_cpu = builder.hardware().is_cpu;
        const std::size_t group = is_cpu ? 1 : builder.group(256);
        const std::size_t pack =
            is_cpu
                ? 1
                : pack_for(std::max<std::size_t>(formula.widest_input(), formula.result.type.size));
        const std::size_t rows = is_cpu ? 4096 : 1;
        Specialisation text(builder, pack);
        text.set_formula(formula);
        text.define_type("OUT", formula.result);
        text.define("GROUP", number(group));
        text.define("ROWS", number(rows));
        kernel = Builder::kernel(text.build("transform.cl"), "kiln_transform", group);
        tile = group * rows * pack;
    }

    GroupKernel kernel;
    std::size_t tile = 0;
};

} // namespace

void transform(const QueueOrGraph& queue, const Elements& out, const std::string& expression,
               const std::vector<Input>& inputs) {
    const Formula formula{"transform", expression, inputs, out.element};
    const auto plan = plan_for<TransformPlan>(queue.device(), formula);
    formula.require_size(out.size());
    const auto turn = take_turn(queue);
    std::vector<Argument> arguments{out.size(), typed(out)};
    formula.add_arguments(arguments,
                          [&](const Bytes& in) { return same_or_apart(queue, in, out.bytes); });
    plan->kernel.launch(queue, divide_up(out.size(), plan->tile), arguments);
}

} // namespace kiln::algorithms::detail
