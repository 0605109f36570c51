#include "carries/carry_passes.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/reductions.hpp>
#include <kiln/algorithms/select.hpp>

namespace kiln::algorithms::detail {
namespace {

const char* name_of(Selection selection) {
    constexpr std::array names{"copy_if", "unique", "partition", "stable_partition"};
    return names.at(static_cast<std::size_t>(selection));
}

struct SelectPlan {
    /// The formula's first input is `x`.
    SelectPlan(Builder& builder, const Formula& formula, Selection selection) {
        const ElementType element = element_type(formula.inputs.front());
        const std::size_t size = element.type.size;
        Layout layout(builder, std::max<std::size_t>(size, 8));
        if (layout.lanes > 1) {
            layout.holding(formula.widest_input(), formula.input_bytes(), 32);
        }
        Specialisation text = layout.specialise(builder);
        text.set_formula(formula);
        text.define_type("KEY", element);
        text.define("KEY_LANES", number(element.type.width));
        text.define("UNIQUE", selection == Selection::unique);
        text.define("KEEPS_REST", selection == Selection::partition);
        if (layout.lanes > 1 && formula.widest_input() <= 16) {
            text.define(limit_registers(layout.group, 5));
        }
        passes = CarryPasses(text.build("select.cl"), layout, sizeof(std::uint64_t));
    }

    CarryPasses passes;
};

} // namespace

void select(const QueueOrGraph& queue, Selection selection, const Elements& in, const Elements& out,
            const Elements& count, const std::string& condition, const std::vector<Input>& inputs) {
    const char* const algorithm = name_of(selection);
    const bool is_unique = selection == Selection::unique;
    const bool keeps_rest = selection >= Selection::partition;
    require_count(algorithm, "count", count.size(), 1);
    require_range(algorithm, "count", count, in.size());
    require_apart(algorithm, {out.bytes, count.bytes});
    if (keeps_rest) {
        require_count(algorithm, "out", out.size(), in.size());
    }
    // Complex numbers are equal where their parts are.
    const ElementType element = is_unique ? ElementType{in.element.type} : in.element;
    const std::vector<Input> all = with_x({in.bytes, element}, inputs);
    const Formula formula{algorithm, is_unique ? std::string_view("1") : condition, all,
                          element_of<std::uint32_t>, /*is_condition=*/true};
    const auto plan = plan_for<SelectPlan>(queue.device(), formula,
                                           keeps_rest ? Selection::partition : selection);
    formula.require_size(in.size());

    const auto turn = take_turn(queue);
    Buffer<std::uint64_t> known;
    if (selection == Selection::stable_partition) {
        known = queue.allocate<std::uint64_t>(1);
        count_if(queue, in, known, condition, inputs);
    }
    const auto count_words = count.bytes.as<std::uint32_t>();
    if (in.size() == 0) {
        queue.fill(count_words, 0);
        return;
    }
    std::vector<Argument> arguments{typed(out), out.size(), known, count_words, count_words.size()};
    formula.add_arguments(arguments, [&](const Bytes& input) {
        return apart_from(queue, input, out.bytes, count.bytes);
    });
    plan->passes.run(queue, in.size(), std::move(arguments));
}

std::size_t select_and_wait(const Queue& queue, Selection selection, const Elements& in,
                            const Elements& out, const std::string& condition,
                            const std::vector<Input>& inputs) {
    const auto count = wait_for<std::uint64_t>(queue, [&](const Buffer<std::uint64_t>& to) {
        select(queue, selection, in, out, to, condition, inputs);
    });
    return require_room(name_of(selection), count, out.size());
}

} // namespace kiln::algorithms::detail
