#include "compiler/passes/checks/intervals.hpp"

#include "compiler/analysis/constants.hpp"

#include <algorithm>
#include <utility>

namespace clc::checks {
namespace {

/// A bit for each interval. Beyond 64, several share one.
using Intervals = std::uint64_t;

bool may_be_local(const QualifiedType& type) {
    return innermost(type).space == AddressSpace::local ||
           innermost(type).space == AddressSpace::generic;
}

bool starts_interval(const Expression& call) {
    constexpr std::uint64_t local_fence = 1;
    const std::string& name = call.built_in->name;
    return name == "wait_group_events" ||
           ((name == "barrier" || name == "work_group_barrier") &&
            (integer_constant(call[0]).value_or(0) & local_fence) != 0);
}

bool writes_local_memory(const Expression& node) {
    if (node.is(Expression::Kind::built_in)) {
        return std::ranges::any_of(node.operands, [](const Expression* pointer) {
            return pointer->is(Expression::Kind::conversion) &&
                   pointer->type->is(Type::Kind::pointer) && !pointer->type->element.is_const &&
                   (*pointer)[0].type->is(Type::Kind::pointer) &&
                   may_be_local((*pointer)[0].type->element);
        });
    }
    const bool steps =
        !node.is(Expression::Kind::string) && (node.text == "++" || node.text == "--");
    return (node.is(Expression::Kind::assignment) || steps) && may_be_local(node[0].type);
}

/// Follows the control flow. Each function takes the intervals that may be open before some code,
/// and returns those after it.
class IntervalWalk {
public:
    void kernel(const Function& function) { call(function, interval_from(&function)); }

    std::unordered_set<const Expression*> quiet_reads() const {
        std::unordered_set<const Expression*> quiet;
        for (const auto& [read, intervals] : reads_) {
            if ((intervals & written_) == 0) {
                quiet.insert(read);
            }
        }
        return quiet;
    }

private:
    /// The intervals at the jumps that lead to each place.
    struct Targets {
        Intervals breaks = 0;
        Intervals continues = 0;
        Intervals cases = 0;
        Intervals returns = 0;
        Intervals labels = 0;
    };
    /// The parts of one full expression, whose order is mostly open.
    struct Parts {
        std::vector<const Expression*> reads{};
        bool writes = false;
        Intervals passed = 0;
    };

    Intervals interval_from(const void* start) {
        return Intervals{1} << (numbers_.try_emplace(start, numbers_.size()).first->second % 64);
    }

    Intervals call(const Function& function, Intervals open) {
        if (const auto known = calls_.find({&function, open}); known != calls_.end()) {
            return known->second;
        }
        const Targets outer = std::exchange(targets_, {});
        Intervals after = 0;
        for (std::optional<Intervals> labels; labels != targets_.labels;) {
            labels = targets_.labels;
            after = statement(*function.body, open) | targets_.returns;
        }
        targets_ = outer;
        return calls_[{&function, open}] = after;
    }

    Intervals statement(const Statement& code, Intervals open) {
        using Kind = Statement::Kind;
        if (code.is_loop()) {
            return loop(code, open);
        }
        open |= (code.is(Kind::label) ? targets_.labels : 0) |
                (code.is(Kind::case_label) ? targets_.cases : 0);
        written_ |= code.is(Kind::assembly) ? open : 0;
        for (const Variable* const variable : code.variables) {
            open = whole(variable->initializer, open);
            written_ |= variable->cleanup != nullptr ? ~Intervals{0} : 0;
        }
        open = whole(code.value, open);
        if (code.is_jump()) {
            Intervals& target = code.is(Kind::break_out)       ? targets_.breaks
                                : code.is(Kind::continue_loop) ? targets_.continues
                                : code.is(Kind::go_to)         ? targets_.labels
                                                               : targets_.returns;
            target |= open;
            return 0;
        }
        if (code.is(Kind::if_else)) {
            const Intervals after = statement(*code.children.front(), open);
            return after |
                   (code.children.size() == 2 ? statement(*code.children.back(), open) : open);
        }
        if (code.is(Kind::switch_on)) {
            const Intervals breaks = std::exchange(targets_.breaks, 0);
            const Intervals cases = std::exchange(targets_.cases, open);
            open |= statement(*code.children.front(), 0);
            targets_.cases = cases;
            return open | std::exchange(targets_.breaks, breaks);
        }
        for (const Statement* const child : code.children) {
            open = statement(*child, open);
        }
        return open;
    }

    Intervals loop(const Statement& code, Intervals open) {
        open = code.is(Statement::Kind::for_loop) ? statement(*code.children.front(), open) : open;
        const Intervals breaks = std::exchange(targets_.breaks, 0);
        const Intervals continues = std::exchange(targets_.continues, 0);
        const bool tests_last = code.is(Statement::Kind::do_loop);
        Intervals at_test = 0;
        for (std::optional<Intervals> before; before != open;) {
            before = open;
            at_test = tests_last ? open : whole(code.value, open);
            Intervals at_end = statement(*code.children.back(), at_test);
            at_end = whole(tests_last ? code.value : code.step, at_end | targets_.continues);
            at_test = tests_last ? at_end : at_test;
            open |= at_end;
        }
        targets_.continues = continues;
        return at_test | std::exchange(targets_.breaks, breaks);
    }

    Intervals whole(const Expression* expression, Intervals open) {
        Parts parts{.passed = open};
        open = part(expression, open, parts);
        written_ |= parts.writes ? parts.passed : 0;
        for (const Expression* const read : parts.reads) {
            reads_[read] |= parts.passed;
        }
        return open;
    }

    Intervals part(const Expression* node, Intervals open, Parts& parts) {
        if (node == nullptr) {
            return open;
        }
        const bool branches =
            node->is(Expression::Kind::conditional) || node->text == "&&" || node->text == "||";
        open = node->block != nullptr ? statement(*node->block, open) : open;
        parts.passed |= open;
        for (const Expression* const operand : node->operands) {
            open = part(operand, open, parts) | (branches ? open : 0);
        }
        parts.writes = parts.writes || writes_local_memory(*node);
        if (node->is(Expression::Kind::call)) {
            open = call(*node->function, parts.passed);
        } else if (node->is(Expression::Kind::built_in) && starts_interval(*node)) {
            open = interval_from(node);
        } else if (node->is(Expression::Kind::built_in) ||
                   innermost(node->type).space == AddressSpace::local) {
            parts.reads.push_back(node);
        }
        parts.passed |= open;
        return open;
    }

    std::map<const void*, std::size_t> numbers_;
    std::map<std::pair<const Function*, Intervals>, Intervals> calls_;
    Targets targets_;
    std::map<const Expression*, Intervals> reads_;
    Intervals written_ = 0;
};

} // namespace

std::unordered_set<const Expression*> find_quiet_reads(const Unit& unit) {
    IntervalWalk walk;
    for (const Function* const kernel : unit.kernels) {
        walk.kernel(*kernel);
    }
    return walk.quiet_reads();
}

} // namespace clc::checks
