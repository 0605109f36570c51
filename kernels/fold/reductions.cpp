// Reductions of an expression, and those that are made from one.
#include "fold/reduce_plan.hpp"
#include "plans/plan_for.hpp"
#include "sort/key_order.hpp"

#include <kiln/algorithms/reductions.hpp>

namespace kiln::algorithms::detail {
namespace {

void reduce_formula(const QueueOrGraph& queue, const Formula& formula, std::size_t count,
                    const Elements& result, const Operation& operation, Start start = {}) {
    plan_for<ReducePlan>(queue.device(), formula, operation, result.element)
        ->run(queue, formula, count, result, start);
}

} // namespace

void transform_reduce(const QueueOrGraph& queue, const Elements& result,
                      const std::string& expression, const std::vector<Input>& inputs, Start start,
                      const Operation& operation) {
    const auto buffer = std::ranges::find_if(inputs, is_buffer);
    if (buffer == inputs.end()) {
        refuse("transform_reduce", "one of the inputs must be a buffer");
    }
    const Elements first(buffer->argument.buffer_bytes(), element_type(*buffer));
    reduce_formula(queue, {"transform_reduce", expression, inputs, accumulator_for(result.element)},
                   first.size(), result, operation, start);
}

void dot(const QueueOrGraph& queue, const Elements& x, const Elements& y, const Elements& result) {
    const ElementType accumulator = accumulator_for(result.element);
    const std::string cast = std::string("(") + to_string(accumulator.type.kind) + ')';
    const std::string expression =
        accumulator.is_complex ? "conj(x) * y" : cast + "x * " + cast + 'y';
    const std::array inputs{Input("x", x), Input("y", y)};
    reduce_formula(queue, {"dot", expression, inputs, accumulator}, x.size(), result,
                   Operation::sum());
}

void count_if(const QueueOrGraph& queue, const Elements& in, const Elements& count,
              const std::string& condition, const std::vector<Input>& inputs) {
    require_count("count_if", "count", count.size(), 1);
    require_range("count_if", "count", count, in.size());
    const std::vector<Input> all = with_x(in, inputs);
    reduce_formula(queue, {"count_if", condition, all, count.element, /*is_condition=*/true},
                   in.size(), count, Operation::sum());
}

void find_extreme(const QueueOrGraph& queue, const Elements& in, const Elements& position,
                  Extreme wanted) {
    const char* const algorithm = wanted == Extreme::least ? "argmin" : "argmax";
    require_count(algorithm, "position", position.size(), 1);
    require_range(algorithm, "position", position, in.size());
    const Type key = in.element.type;
    const std::string definition = key_order_macros(key) + "#define WANTS_GREATEST " +
                                   (wanted == Extreme::greatest ? '1' : '0') +
                                   "\n#include <kiln/library/extreme.h>";
    const ElementType candidate{.type = {TypeKind::structure, 1, 16},
                                .structure = {"KilnCandidate", definition}};
    static const Operation better{"kiln_better(a, b)", "kiln_no_candidate()", /*commutes=*/true};
    const Input bits("x", Elements(in.bytes, {word_for(key.size)}));
    reduce_formula(queue, {algorithm, "kiln_candidate(x, i)", std::span(&bits, 1), candidate},
                   in.size(), position, better);
}

} // namespace kiln::algorithms::detail
