#include "library_program.hpp"
#include "operands.hpp"

#include <kiln/algorithms/fold.hpp>
#include <kiln/algorithms/transform.hpp>

#include <algorithm>

namespace kiln::algorithms::detail {
namespace {

/// The macros that an Operation may use.
Defines operation_macros(const std::string& type, TypeKind kind) {
    if (kind >= TypeKind::float32) {
        return {{"ELEMENT", type},
                {"MIN", "fmin"},
                {"MAX", "fmax"},
                {"LOWEST", "((T)-INFINITY)"},
                {"HIGHEST", "((T)INFINITY)"}};
    }
    constexpr std::array limits{"CHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"};
    const std::string limit =
        limits.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(TypeKind::int8));
    const std::string cast = std::string("(T)(") + to_string(kind) + ')';
    return {{"ELEMENT", type},
            {"MIN", "min"},
            {"MAX", "max"},
            {"LOWEST", '(' + cast + (limit.front() == 'U' ? "0" : limit + "_MIN") + ')'},
            {"HIGHEST", '(' + cast + limit + "_MAX)"}};
}

} // namespace

/// fold.cl describes the terms. Halves are folded as floats.
class RawFold::Plan {
public:
    Plan(const Device& device, Type element, const Operation& operation)
        : stored_(element), type_(element.kind == TypeKind::float16
                                      ? Type{TypeKind::float32, element.width, 2 * element.size}
                                      : element) {
        const bool is_cpu = device.type() == DeviceType::cpu;
        lanes_ = !is_cpu && device.info().vendor.starts_with("NVIDIA") ? 32 : 1;
        group_ = is_cpu ? 1 : std::min<std::size_t>(256, device.limits().max_group_size);
        // A chunk has at least two elements, or no level would be smaller than the one before.
        const std::size_t pack =
            std::clamp<std::size_t>((is_cpu ? 64 : 16) / type_.size, lanes_ == 1 ? 2 : 1, 16);
        // On a GPU an item holds up to 128 bytes, in at most 32 registers.
        const std::size_t held =
            is_cpu ? 64 : std::min<std::size_t>(128, std::size_t{32} * type_.size);
        const std::size_t rows = std::max<std::size_t>(held / (pack * type_.size), 1);
        chunk_ = lanes_ * pack * rows;
        max_rounds_ = is_cpu ? 1024 : 1;
        scans_in_one_pass_ = lanes_ == 32 && type_.size <= 4;

        Defines defines = operation_macros(type_name(device, type_), type_.kind);
        defines.insert({{"KILN_WARP_SIZE", number(lanes_)},
                        {"PACK", number(pack)},
                        {"ROWS", number(rows)},
                        {"GROUP", number(group_)},
                        {"ONE_PASS", scans_in_one_pass_},
                        {"COMMUTES", operation.commutes}});
        const Program program =
            build_library(device, "fold.cl", defines,
                          {{"operation", operation.expression}, {"identity", operation.identity}});
        totals_ = program.kernel("totals");
        scans_ = {program.kernel("exclusive_scan"), program.kernel("inclusive_scan")};
    }

    std::size_t count_of(const Bytes& buffer) const { return buffer.size() / stored_.size; }

    /// Runs `work` on the buffers, or on float twins of them.
    template <class Work>
    void widened(const Queue& queue, const Bytes& in, const Bytes& out, const Work& work) const {
        if (stored_ == type_) {
            work(in, out);
            return;
        }
        const Bytes wide_in = queue.allocate<std::byte>(2 * in.size());
        const Bytes wide_out = queue.allocate<std::byte>(2 * out.size());
        transform(queue, typed(wide_in), "x", {{"x", Argument::buffer(stored_, in)}});
        work(wide_in, wide_out);
        transform(queue, Argument::buffer(stored_, out), "x", {{"x", typed(wide_out)}});
    }

    void reduce(const Queue& queue, const Bytes& in, const Bytes& result) const {
        const Level level = level_for(in);
        const bool is_last = level.spans == 1 && in.overlap(result) == Overlap::none;
        const Bytes totals = is_last ? result : queue.allocate<std::byte>(level.spans * type_.size);
        queue.launch(totals_, level.range, typed(in), level.count, level.rounds, typed(totals));
        if (!is_last) {
            reduce(queue, totals, result);
        }
    }

    void scan(const Queue& queue, const Bytes& in, const Bytes& out, bool inclusive) const {
        const Kernel& kernel = scans_.at(inclusive ? 1 : 0);
        if (scans_in_one_pass_) {
            const std::size_t count = in.size() / type_.size;
            const std::size_t tiles = divide_up(count, group_ / lanes_ * chunk_);
            const auto board = queue.allocate<std::uint64_t>(1 + tiles + divide_up(tiles, lanes_));
            queue.fill(board, 0);
            queue.launch(kernel, {.global = tiles * group_, .local = group_}, typed(in), count,
                         board, typed(out));
            return;
        }
        const Level level = level_for(in);
        Bytes starts;
        if (level.spans > 1) {
            starts = queue.allocate<std::byte>(level.spans * type_.size);
            queue.launch(totals_, level.range, typed(in), level.count, level.rounds, typed(starts));
            scan(queue, starts, starts, false);
        }
        queue.launch(kernel, level.range, typed(in), level.count, level.rounds, typed(starts),
                     typed(out));
    }

private:
    struct Level {
        std::size_t count;
        std::size_t rounds;
        std::size_t spans;
        Range range;
    };

    Level level_for(const Bytes& in) const {
        const std::size_t count = in.size() / type_.size;
        const std::size_t rounds =
            std::clamp<std::size_t>(divide_up(count, chunk_), 1, max_rounds_);
        const std::size_t spans = std::max<std::size_t>(divide_up(count, chunk_ * rounds), 1);
        return {
            count, rounds, spans, {.global = round_up(spans * lanes_, group_), .local = group_}};
    }

    Argument typed(const Bytes& buffer) const { return Argument::buffer(type_, buffer); }

    Type stored_;
    Type type_;
    std::size_t lanes_;
    std::size_t group_;
    std::size_t chunk_;
    std::size_t max_rounds_;
    bool scans_in_one_pass_;
    Kernel totals_;
    std::array<Kernel, 2> scans_;
};

RawFold::RawFold(const Device& device, Type element, const Operation& operation)
    : plan_(std::make_shared<const Plan>(device, element, operation)) {}

void RawFold::reduce(const Queue& queue, const Bytes& in, const Bytes& result) const {
    require_count("reduce", "result", plan_->count_of(result), 1);
    plan_->widened(queue, in, result,
                   [&](const Bytes& from, const Bytes& to) { plan_->reduce(queue, from, to); });
}

void RawFold::scan(const Queue& queue, const Bytes& in, const Bytes& out, bool inclusive) const {
    require_count("scan", "out", plan_->count_of(out), plan_->count_of(in));
    if (!in.empty()) {
        plan_->widened(queue, in, out, [&](const Bytes& from, const Bytes& to) {
            plan_->scan(queue, same_or_apart(queue, from, to), to, inclusive);
        });
    }
}

} // namespace kiln::algorithms::detail
