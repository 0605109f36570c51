#include "compiler/passes/checks/gather_reports.hpp"

#include <algorithm>
#include <utility>

namespace clc::checks {
namespace {

/// Whether it is always entered at its start, and soon left at its end.
bool is_straight(const Statement& statement) {
    using Kind = Statement::Kind;
    return !statement.is_jump() && !statement.is_loop() && !statement.is(Kind::label) && !statement.is(Kind::case_label) &&
           std::ranges::all_of(statement.children, [](const Statement* child) { return is_straight(*child); });
}

} // namespace

void gather_reports(Workshop& shop, const Statement& statement) {
    for (const Statement* const child : statement.children) {
        gather_reports(shop, *child);
    }
    if (!statement.is(Statement::Kind::block)) {
        return;
    }
    // Each takes registers while it waits.
    constexpr std::size_t most_reports = 8;
    Statements all;
    Statements reports;
    const auto flush = [&] {
        Node fails = nullptr;
        for (const Statement* const report : reports.size() > 1 ? reports : Statements()) {
            fails = fails != nullptr ? shop.operation("|", fails, report->value) : report->value;
        }
        shop.run_if(fails, std::exchange(reports, {}), all);
    };
    for (const Statement* const child : statement.children) {
        if (shop.is_report(*child) ? reports.size() == most_reports : !is_straight(*child)) {
            flush();
        }
        (shop.is_report(*child) ? reports : all).push_back(child);
    }
    flush();
    Workshop::own(statement).children = std::move(all);
}

} // namespace clc::checks
