#include "carries/carry_passes.hpp"
#include "fold/accumulator.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/segments.hpp>

namespace kiln::algorithms::detail {
namespace {

struct ByKeyPlan {
    ByKeyPlan(Builder& builder, const ElementType& key, const Formula& formula,
              const Operation& operation, const ElementType& out) {
        const std::size_t size = formula.result.type.size;
        // A total with a count before it, and the padding that its alignment may take.
        const std::size_t carry_size = round_up(size, 8U) + std::max<std::size_t>(size & -size, 8);
        const std::size_t both = key.type.size + size;
        Layout layout(builder, std::max(carry_size, both));
        if (layout.lanes > 1) {
            // The look-back limits the tiles that a second takes, so they are as large as they can
            // be.
            const std::size_t most = std::min<std::size_t>(160 / both, 16);
            layout.pack = most >= 4 ? most / 4 * 4 : std::bit_floor(most);
            layout.shortened_if_checked();
        }
        Specialisation text = layout.specialise(builder);
        text.set_formula(formula);
        text.set_operation(operation, formula.result);
        text.define_type("OUT", out);
        text.define_type("KEY", key);
        text.define("KEY_LANES", number(key.type.width));
        if (layout.lanes > 1 && size <= 8) {
            text.define(limit_registers(layout.group, 3));
        }
        passes = CarryPasses(text.build("reduce_by_key.cl"), layout, carry_size);
    }

    CarryPasses passes;
};

} // namespace

void reduce_by_key(const QueueOrGraph& queue, const Elements& keys, const Elements& values,
                   const Elements& out_keys, const Elements& out_values, const Elements& count,
                   const Operation& operation) {
    constexpr std::string_view algorithm = "reduce_by_key";
    require_count(algorithm, "values", values.size(), keys.size());
    require_count(algorithm, "out_values", out_values.size(), out_keys.size());
    require_count(algorithm, "count", count.size(), 1);
    require_range(algorithm, "count", count, keys.size());
    require_apart(algorithm, {out_keys.bytes, out_values.bytes, count.bytes});
    const Converted input(algorithm, values, accumulator_for(out_values.element));
    const auto plan = plan_for<ByKeyPlan>(queue.device(), keys.element, input.formula(), operation,
                                          out_values.element);

    const auto turn = take_turn(queue);
    const auto count_words = count.bytes.as<std::uint32_t>();
    if (keys.size() == 0) {
        queue.fill(count_words, 0);
        return;
    }
    const auto usable = [&](const Bytes& in) {
        return apart_from(queue, in, out_keys.bytes, out_values.bytes, count.bytes);
    };
    std::vector<Argument> arguments{typed(keys.element, usable(keys.bytes)),
                                    typed(out_keys),
                                    typed(out_values),
                                    out_keys.size(),
                                    count_words,
                                    count_words.size()};
    input.formula().add_arguments(arguments, usable);
    plan->passes.run(queue, keys.size(), std::move(arguments));
}

std::size_t require_room(const char* algorithm, std::size_t count, std::size_t room) {
    if (count > room) {
        refuse(algorithm, "it found " + std::to_string(count) + ", but its output has room for " +
                              std::to_string(room));
    }
    return count;
}

} // namespace kiln::algorithms::detail
