#include "fold/reduce_plan.hpp"

namespace kiln::algorithms::detail {
namespace {

ReduceLevels::Level build_level(Builder& builder, const std::string& file, const Formula& formula,
                                const Operation& operation, const ElementType& out,
                                const Defines& defines) {
    const std::size_t size = formula.result.type.size;
    Layout layout(builder, size);
    // A CPU keeps a total for each element of a pack.
    layout.holding(std::max(formula.widest_input(), layout.is_cpu ? size : 1),
                   formula.input_bytes(), 64);
    Specialisation text = layout.specialise(builder);
    text.set_formula(formula);
    text.set_operation(operation, formula.result);
    text.define_type("OUT", out);
    for (const auto& [name, value] : defines) {
        text.define(name, value);
    }
    return {layout, Builder::kernel(text.build(file), "reduce", layout.group)};
}

} // namespace

ReduceLevels::ReduceLevels(Builder& builder, const std::string& file, const Formula& formula,
                           const Operation& operation, const ElementType& out,
                           const Defines& defines)
    : accumulator_(formula.result),
      first_(build_level(builder, file, formula, operation, out, defines)),
      later_(build_level(builder, file, Converted({}, {{}, accumulator_}, accumulator_).formula(),
                         operation, out, defines)) {}

void ReduceLevels::launch(const QueueOrGraph& queue, const Level& level, std::size_t groups,
                          std::vector<Argument> arguments, const Formula& formula,
                          const Bytes& totals, const Elements& out) const {
    const Bytes written = totals.empty() ? out.bytes : Bytes();
    arguments.push_back(typed(accumulator_, totals));
    arguments.push_back(typed(out.element, written));
    formula.add_arguments(arguments,
                          [&](const Bytes& in) { return apart_from(queue, in, written); });
    level.kernel.launch(queue, groups, arguments);
}

void ReducePlan::run(const QueueOrGraph& queue, const Formula& formula, std::size_t count,
                     const Elements& result, Start start) const {
    require_count(formula.algorithm, "result", result.size(), 1);
    formula.require_size(count);
    const Layout& layout = levels_.first().layout;
    // A second launch takes as long as a few tiles.
    const std::size_t least_part = layout.is_cpu ? 16'384 : layout.tile();
    const std::size_t length =
        count <= 4 * least_part ? 4 * least_part : round_up(divide_up(count, 8192), least_part);
    const std::size_t parts = std::max<std::size_t>(divide_up(count, length), 1);
    const ElementType& start_type = start.empty() ? formula.result : result.element;

    const auto turn = take_turn(queue);
    const Elements totals = levels_.allocate_totals(queue, parts == 1 ? 0 : parts);
    levels_.launch(queue, levels_.first(), parts,
                   {count, length, start_argument(start_type, start)}, formula, totals.bytes,
                   result);
    if (parts > 1) {
        levels_.launch(queue, levels_.later(), 1, {parts, parts, start_argument(start_type, {})},
                       Converted({}, totals, totals.element).formula(), {}, result);
    }
}

} // namespace kiln::algorithms::detail
