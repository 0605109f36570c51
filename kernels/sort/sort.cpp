#include "expressions/formula.hpp"
#include "plans/plan_for.hpp"
#include "sort/radix_sort.hpp"

#include <kiln/algorithms/gather.hpp>

namespace kiln::algorithms::detail {
namespace {

void sort_pairs(const QueueOrGraph& queue, Type key, SortCargo cargo, const SortPairs& in,
                const SortPairs& out, SortOrder order) {
    const auto plan = plan_for<RadixSort>(queue.device(), key, cargo);
    if (!in.keys.empty()) {
        const auto turn = take_turn(queue);
        plan->run(queue, in, out, order);
    }
}

void sort_values(const QueueOrGraph& queue, const Elements& keys, const Elements& values,
                 const Bytes& out_keys, const Elements& out_values, SortOrder order) {
    const auto turn = take_turn(queue);
    const std::uint32_t size = values.element.type.size;
    if (size <= SortCargo::max_size) {
        sort_pairs(queue, keys.element.type, {size}, {keys.bytes, values.bytes},
                   {out_keys, out_values.bytes}, order);
        return;
    }
    // The positions' type may not depend on the length, or a bundle would serve only some lengths.
    const Elements positions = queue.allocate<std::uint64_t>(keys.size());
    const Elements unsorted(apart_from(queue, values.bytes, out_keys), values.element);
    sort_pairs(queue, keys.element.type, {.size = 8, .are_positions = 1}, {keys.bytes},
               {out_keys, positions.bytes}, order);
    gather(queue, unsorted, positions, out_values);
}

} // namespace

void sort(const QueueOrGraph& queue, const Elements& in, const Elements& out, SortOrder order) {
    require_count("sort", "out", out.size(), in.size());
    sort_pairs(queue, in.element.type, {}, {in.bytes}, {out.bytes}, order);
}

void sort_by_key(const QueueOrGraph& queue, const Elements& keys, const Elements& values,
                 const Elements& out_keys, const Elements& out_values, SortOrder order) {
    require_count("sort_by_key", "values", values.size(), keys.size());
    require_count("sort_by_key", "out_keys", out_keys.size(), keys.size());
    require_count("sort_by_key", "out_values", out_values.size(), keys.size());
    require_apart("sort_by_key", {out_keys.bytes, out_values.bytes});
    sort_values(queue, keys, values, out_keys.bytes, out_values, order);
}

void argsort(const QueueOrGraph& queue, const Elements& keys, const Elements& positions,
             SortOrder order) {
    require_count("argsort", "positions", positions.size(), keys.size());
    require_range("argsort", "positions", positions, std::max<std::size_t>(keys.size(), 1) - 1);
    sort_pairs(queue, keys.element.type, {.size = positions.element.type.size, .are_positions = 1},
               {keys.bytes}, {{}, positions.bytes}, order);
}

void sort_by(const QueueOrGraph& queue, const Elements& values, Type key,
             const std::string& expression, const std::vector<Input>& inputs, SortOrder order) {
    const std::vector<Input> all = with_x(values, inputs);
    const Formula formula{"sort_by", expression, all, {key}};
    formula.check_variables();
    formula.require_size(values.size());
    const Elements keys(queue.allocate<std::byte>(values.size() * key.size), {key});
    const auto turn = take_turn(queue);
    transform(queue, keys, expression, all);
    sort_values(queue, keys, values, keys.bytes, values, order);
}

} // namespace kiln::algorithms::detail
