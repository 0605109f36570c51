// Reduces and scans in levels. The input is cut into spans, and a kernel folds each span to one
// total. The totals are the input of the next level, until one span is left. With spans of two:
//
//     input      1 2  3 4  5 6
//     totals      3    7    11      reduced in turn, they give 21
//     carries     0    3    10      their exclusive scan, from which each span is scanned
//
// On NVIDIA's GPUs, a scan of small elements takes a single kernel instead; see scan_one_pass.h.
#include "building_blocks/library_program.hpp"
#include "building_blocks/operands.hpp"
#include "fold/fold_kernels.hpp"

#include <kiln/algorithms/transform.hpp>

#include <algorithm>
#include <cstring>

namespace kiln::algorithms::detail {
namespace {

/// The type that kernels compute with for a stored one: floats for halves.
Type computed_as(Type stored) {
    return stored.kind == TypeKind::float16 ? Type{TypeKind::float32, stored.width, 2 * stored.size}
                                            : stored;
}

/// `bytes` is a value of the type `stored`, or is empty for none.
FoldStart make_start(Type stored, std::span<const std::byte> bytes) {
    std::array<std::byte, sizeof(Vec<double, 16>)> value{};
    if (stored.kind == TypeKind::float16) {
        for (std::size_t lane = 0; lane < bytes.size() / sizeof(half); ++lane) {
            half narrow;
            std::memcpy(&narrow, &bytes[lane * sizeof narrow], sizeof narrow);
            const float wide = narrow;
            std::memcpy(&value.at(lane * sizeof wide), &wide, sizeof wide);
        }
    } else {
        std::ranges::copy(bytes, value.begin());
    }
    return {bytes.empty() ? 0U : 1U,
            Argument::value(start_type(computed_as(stored)), value.data())};
}

} // namespace

/// The kernels of a fold, and the launches of its levels.
class RawFold::Plan {
public:
    Plan(const Device& device, Type element, Type accumulator, const Operation& operation)
        : stored_in_(element), stored_out_(accumulator), type_(computed_as(accumulator)),
          no_start_(make_start(type_, {})), layout_(device, type_, 1) {
        const Type input = computed_as(element);
        GroupLimit limit(device);
        do {
            layout_ = FoldLayout(device, type_, limit.at_most(256));
            first_ = build_fold(device, layout_, input, type_, operation);
            later_ = input == type_ ? first_ : build_fold(device, layout_, type_, type_, operation);
        } while (!first_.fit(limit, layout_.group) || !later_.fit(limit, layout_.group));
    }

    void reduce(const Queue& queue, const Bytes& in, const Bytes& result, Start start) const {
        require_count("reduce", "result", result.size() / stored_out_.size, 1);
        const auto turn = take_turn(queue);
        const Bytes to = output_for(queue, result);
        reduce_level(queue, first_, input_for(queue, in), to, start_from(start));
        store(queue, to, result);
    }

    void scan(const Queue& queue, const Bytes& in, const Bytes& out, Start start, Scan kind) const {
        require_count("scan", "out", out.size() / stored_out_.size, in.size() / stored_in_.size);
        if (in.empty()) {
            return;
        }
        const auto turn = take_turn(queue);
        const Bytes to = output_for(queue, out);
        scan_level(queue, first_, same_or_apart(queue, input_for(queue, in), to), to,
                   start_from(start), kind);
        store(queue, to, out);
    }

private:
    /// How one level's `count` elements are cut into `spans` of `rounds` chunks each.
    struct Level {
        std::size_t count;
        std::size_t rounds;
        std::size_t spans;
        Range range;
    };

    /// The kernels don't compute with halves. `input_for` converts them to a buffer of floats,
    /// `output_for` allocates one, and `store` converts it back. Any other type is passed through.
    Bytes input_for(const Queue& queue, const Bytes& in) const {
        if (stored_in_ == first_.input) {
            return in;
        }
        const Bytes floats = queue.allocate<std::byte>(2 * in.size());
        transform(queue, Argument::buffer(first_.input, floats), "x",
                  {{"x", Argument::buffer(stored_in_, in)}});
        return floats;
    }
    Bytes output_for(const Queue& queue, const Bytes& out) const {
        return stored_out_ == type_ ? out : queue.allocate<std::byte>(2 * out.size());
    }
    void store(const Queue& queue, const Bytes& computed, const Bytes& out) const {
        if (stored_out_ != type_) {
            transform(queue, Argument::buffer(stored_out_, out), "x", {{"x", typed(computed)}});
        }
    }

    void launch_totals(const Queue& queue, const FoldKernels& kernels, const Level& level,
                       const Bytes& in, const Bytes& totals, const FoldStart& start) const {
        queue.launch(kernels.totals, level.range, Argument::buffer(kernels.input, in), level.count,
                     level.rounds, typed(totals), start.is_given, start.value);
    }

    void reduce_level(const Queue& queue, const FoldKernels& kernels, const Bytes& in,
                      const Bytes& result, const FoldStart& start) const {
        const Level level = level_for(kernels, in);
        const bool is_last = level.spans == 1 && in.overlap(result) == Overlap::none;
        const Bytes totals = is_last ? result : queue.allocate<std::byte>(level.spans * type_.size);
        launch_totals(queue, kernels, level, in, totals, start);
        if (!is_last) {
            reduce_level(queue, later_, totals, result, no_start_);
        }
    }

    void scan_level(const Queue& queue, const FoldKernels& kernels, const Bytes& in,
                    const Bytes& out, const FoldStart& start, Scan kind) const {
        const Kernel& kernel =
            kind == Scan::inclusive ? kernels.inclusive_scan : kernels.exclusive_scan;
        const Argument input = Argument::buffer(kernels.input, in);
        const Level level = level_for(kernels, in);
        if (layout_.scans_in_one_pass) {
            const std::size_t group = layout_.group;
            const std::size_t warps = group / layout_.lanes;
            const std::size_t tiles = divide_up(level.count, warps * layout_.chunk());
            const std::size_t bands = divide_up(tiles, layout_.lanes);
            const auto board = queue.allocate<std::uint64_t>(1 + tiles + bands);
            queue.fill(board, 0);
            queue.launch(kernel, {.global = tiles * group, .local = group}, input, level.count,
                         board, typed(out), start.is_given, start.value);
            return;
        }
        Bytes carries;
        if (level.spans > 1) {
            carries = queue.allocate<std::byte>(level.spans * type_.size);
            launch_totals(queue, kernels, level, in, carries, start);
            scan_level(queue, later_, carries, carries, no_start_, Scan::exclusive);
        }
        queue.launch(kernel, level.range, input, level.count, level.rounds, typed(carries),
                     typed(out), start.is_given, start.value);
    }

    Level level_for(const FoldKernels& kernels, const Bytes& in) const {
        const std::size_t count = in.size() / kernels.input.size;
        const std::size_t chunk = layout_.chunk();
        // On a GPU a span has the same number of bytes, however narrow its elements are.
        const std::size_t max_rounds =
            layout_.is_cpu ? 1024 : divide_up(type_.size, kernels.input.size);
        const std::size_t rounds = std::clamp<std::size_t>(divide_up(count, chunk), 1, max_rounds);
        const std::size_t spans = std::max<std::size_t>(divide_up(count, chunk * rounds), 1);
        const std::size_t items = round_up(spans * layout_.lanes, layout_.group);
        return {count, rounds, spans, {.global = items, .local = layout_.group}};
    }

    Argument typed(const Bytes& buffer) const { return Argument::buffer(type_, buffer); }
    FoldStart start_from(Start bytes) const {
        return bytes.empty() ? no_start_ : make_start(stored_out_, bytes);
    }

    Type stored_in_;
    Type stored_out_;
    /// What the kernels accumulate in.
    Type type_;
    FoldStart no_start_;
    FoldLayout layout_;
    /// For the first level, which reads the caller's elements and takes in the start value.
    FoldKernels first_;
    /// For the levels that read totals.
    FoldKernels later_;
};

RawFold::RawFold(const Device& device, Type element, Type accumulator, const Operation& operation)
    : plan_(std::make_shared<const Plan>(device, element, accumulator, operation)) {}

void RawFold::reduce(const Queue& queue, const Bytes& in, const Bytes& result, Start start) const {
    plan_->reduce(queue, in, result, start);
}

void RawFold::scan(const Queue& queue, const Bytes& in, const Bytes& out, Start start,
                   Scan kind) const {
    plan_->scan(queue, in, out, start, kind);
}

} // namespace kiln::algorithms::detail
