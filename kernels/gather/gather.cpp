#include "building_blocks/operands.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/gather.hpp>

namespace kiln::algorithms::detail {
namespace {

enum class Move : std::uint8_t { gather, scatter };

struct MovePlan {
    MovePlan(Builder& builder, Move move, std::size_t size, Type position) : word(word_for(size)) {
        const bool is_cpu = builder.hardware().is_cpu;
        const std::size_t group = is_cpu ? 1 : builder.group(256);
        const std::size_t batch = is_cpu || size > 16 ? 1 : 2;
        const std::size_t rounds = is_cpu ? 4096 : 1;
        kernel =
            Builder::kernel(builder.build("gather.cl", {{"WORD", builder.type_name(word)},
                                                        {"WORDS", number(size / word.size)},
                                                        {"POSITION", builder.type_name(position)},
                                                        {"SCATTERS", move == Move::scatter},
                                                        {"GROUP", number(group)},
                                                        {"BATCH", number(batch)},
                                                        {"ROUNDS", number(rounds)}}),
                            "move", group);
        tile = group * batch * rounds;
    }

    Type word;
    GroupKernel kernel;
    std::size_t tile = 0;
};

void move_by_positions(const QueueOrGraph& queue, Move move, const Elements& in,
                       const Elements& positions, const Elements& out) {
    const Type position = positions.element.type;
    const auto plan =
        plan_for<MovePlan>(queue.device(), move, std::size_t{in.element.type.size}, position);
    const Type word = plan->word;
    const auto turn = take_turn(queue);
    const AlignedOutput to(queue, out.bytes, word.size);
    const Bytes from = apart_from(queue, aligned_input(queue, in.bytes, word.size), to.bytes());
    plan->kernel.launch(queue, divide_up(positions.size(), plan->tile),
                        Argument::buffer(word, from),
                        Argument::buffer(position, apart_from(queue, positions.bytes, to.bytes())),
                        Argument::buffer(word, to.bytes()), positions.size(),
                        move == Move::gather ? in.size() : out.size());
    to.finish(queue);
}

} // namespace

void gather(const QueueOrGraph& queue, const Elements& in, const Elements& positions,
            const Elements& out) {
    require_count("gather", "positions", positions.size(), out.size());
    move_by_positions(queue, Move::gather, in, positions, out);
}

void scatter(const QueueOrGraph& queue, const Elements& in, const Elements& positions,
             const Elements& out) {
    require_count("scatter", "positions", positions.size(), in.size());
    move_by_positions(queue, Move::scatter, in, positions, out);
}

} // namespace kiln::algorithms::detail
