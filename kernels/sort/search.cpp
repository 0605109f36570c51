#include "building_blocks/operands.hpp"
#include "plans/plan_for.hpp"
#include "sort/key_order.hpp"

#include <kiln/algorithms/sort.hpp>

namespace kiln::algorithms::detail {
namespace {

struct SearchPlan {
    SearchPlan(Builder& builder, Type key, Type position)
        : rounds(builder.hardware().is_cpu ? 1024 : 1),
          kernel(Builder::kernel(
              builder.build("search.cl",
                            {{"POSITION", builder.type_name(position)}, {"ROUNDS", number(rounds)}},
                            {{"key", key_order_macros(key)}}),
              "search", builder.hardware().is_cpu ? 1 : builder.group(128))) {}

    std::size_t rounds;
    GroupKernel kernel;
};

} // namespace

void search(const QueueOrGraph& queue, const Elements& sorted, const Elements& wanted,
            const Elements& positions, SortOrder order, Bound bound) {
    const char* const algorithm = bound == Bound::lower ? "lower_bound" : "upper_bound";
    require_count(algorithm, "positions", positions.size(), wanted.size());
    require_range(algorithm, "positions", positions, sorted.size());
    const Type key = word_for(sorted.element.type.size);
    const Type position = word_for(positions.element.type.size);
    const auto plan = plan_for<SearchPlan>(queue.device(), sorted.element.type, position);
    const auto turn = take_turn(queue);
    plan->kernel.launch(queue, divide_up(wanted.size(), plan->rounds * plan->kernel.group),
                        Argument::buffer(key, apart_from(queue, sorted.bytes, positions.bytes)),
                        sorted.size(),
                        Argument::buffer(key, same_or_apart(queue, wanted.bytes, positions.bytes)),
                        Argument::buffer(position, positions.bytes), wanted.size(),
                        order == SortOrder::descending ? -1 : 0, bound == Bound::upper ? 1 : 0);
}

} // namespace kiln::algorithms::detail
