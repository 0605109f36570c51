#include "compiler/passes/checks/gather_reports.hpp"

#include "compiler/analysis/effects.hpp"

#include <algorithm>
#include <utility>

namespace clc::checks {
namespace {

/// Each takes registers while it waits.
constexpr std::size_t most_in_a_row = 8;
constexpr std::size_t most_in_a_loop = 4;

/// Whether it is always entered at its start, and soon left at its end.
bool is_straight(const Statement* statement) {
    using Kind = Statement::Kind;
    return !statement->is_jump() && !statement->is_loop() && !statement->is(Kind::label) &&
           !statement->is(Kind::case_label) &&
           std::ranges::all_of(statement->children, is_straight);
}

class Gatherer {
public:
    explicit Gatherer(Workshop& shop) : shop_(shop) {}

    void visit(const Statement& statement) {
        if (!statement.is(Statement::Kind::block)) {
            std::ranges::for_each(statement.children,
                                  [&](const Statement* child) { visit(*child); });
            return;
        }
        Statements all;
        Statements reports;
        for (const Statement* const child : statement.children) {
            if (shop_.is_report(*child) ? reports.size() >= most_in_a_row : !is_straight(child)) {
                flush(reports, all);
            }
            if (is_short_loop(*child)) {
                Statement& around = shop_.block();
                report_after(*child, around.children);
                all.push_back(&around);
            } else {
                (shop_.is_report(*child) ? reports : all).push_back(child);
            }
            visit(*child);
        }
        flush(reports, all);
        Workshop::own(statement).children = std::move(all);
    }

private:
    /// What stands for a loop's variables after it.
    using Copies = std::map<const Variable*, Node>;

    void flush(Statements& reports, Statements& out) {
        Node fails = nullptr;
        for (const Statement* const report : reports.size() > 1 ? reports : Statements()) {
            fails = fails != nullptr ? shop_.operation("|", fails, report->value) : report->value;
        }
        shop_.run_if(fails, std::exchange(reports, {}), out);
    }

    bool is_short_loop(const Statement& loop) const {
        if (!loop.is_loop() || !is_straight(loop.children.back())) {
            return false;
        }
        const auto reports =
            std::ranges::count_if(loop.children.back()->children,
                                  [&](const Statement* child) { return shop_.is_report(*child); });
        return reports > 0 && std::cmp_less_equal(reports, most_in_a_loop);
    }

    void report_after(const Statement& loop, Statements& out) {
        const Statement& body = *loop.children.back();
        const Variables inner = EffectFinder().of(body).declared;
        Statements reports;
        Statements turn;
        for (const Statement* const child : body.children) {
            if (!shop_.is_report(*child)) {
                turn.push_back(child);
                continue;
            }
            const Node has_failed = shop_.keep(shop_.integer(0), out);
            const Node is_first =
                shop_.keep(shop_.operation("&", child->value, shop_.negation(has_failed)), turn);
            turn.push_back(
                shop_.assign(has_failed, shop_.operation("|", has_failed, child->value)));
            Copies copies;
            const auto copy_of = [&](Node variable) {
                Node& copy = copies[variable->variable];
                if (copy == nullptr && inner.contains(variable->variable)) {
                    copy = shop_.keep(shop_.zero(*variable->type.type), out);
                    turn.push_back(shop_.assign(copy, shop_.choice(is_first, variable, copy)));
                }
                return copy != nullptr ? copy : variable;
            };
            shop_.run_if(has_failed, {with_copies(*child->children.front(), copy_of)}, reports);
        }
        Workshop::own(body).children = std::move(turn);
        out.push_back(&loop);
        flush(reports, out);
    }

    const Statement* with_copies(const Statement& report,
                                 const std::function<Node(Node)>& copy_of) {
        Statement& own = shop_.unit.statements.emplace_back(report);
        own.value = own.value != nullptr ? with_copies(own.value, copy_of) : nullptr;
        for (const Statement*& child : own.children) {
            child = with_copies(*child, copy_of);
        }
        return &own;
    }

    Node with_copies(Node value, const std::function<Node(Node)>& copy_of) {
        Operands operands = value->operands;
        std::ranges::transform(operands, operands.begin(),
                               [&](Node operand) { return with_copies(operand, copy_of); });
        return value->is(Expression::Kind::variable) ? copy_of(value)
                                                     : shop_.with_operands(*value, operands);
    }

    Workshop& shop_;
};

} // namespace

void gather_reports(Workshop& shop, const Statement& statement) { Gatherer(shop).visit(statement); }

} // namespace clc::checks
