// The part of Lockstep that finds which statements a team must go through together.
#include "compiler/passes/checks/lockstep.hpp"

#include <algorithm>

namespace clc::checks {
namespace {

struct Entries {
    std::set<std::string> labels{};
    std::map<std::string, std::size_t> gotos{};
    bool has_case = false;

    void collect(const Statement& statement, bool cases_count) {
        if (statement.is(Statement::Kind::label)) {
            labels.insert(statement.label);
        } else if (statement.is(Statement::Kind::go_to)) {
            ++gotos[statement.label];
        }
        has_case = has_case || (cases_count && statement.is(Statement::Kind::case_label));
        for (const Statement* const child : statement.children) {
            collect(*child, cases_count && !statement.is(Statement::Kind::switch_on));
        }
    }
};

Entries entries_of(const Statement& statement) {
    Entries entries;
    entries.collect(statement, /*cases_count=*/true);
    return entries;
}

} // namespace

Team Lockstep::team_of(const Function& function) {
    const auto known = teams_.find(&function);
    return known != teams_.end() ? known->second : teams_[&function] = team_of(*function.body);
}

Team Lockstep::team_of(const Statement& statement) {
    if (const auto known = teams_.find(&statement); known != teams_.end()) {
        return known->second;
    }
    Team team = std::max(team_of(statement.value), team_of(statement.step));
    for (const Variable* const variable : statement.variables) {
        team = std::max(team, team_of(variable->initializer));
    }
    for (const Statement* const child : statement.children) {
        team = std::max(team, team_of(*child));
    }
    return teams_[&statement] = team;
}

Team Lockstep::team_of(Node expression) {
    if (expression == nullptr) {
        return Team::nobody;
    }
    Team team =
        expression->block != nullptr ? team_of(*expression->block) : team_of_call(*expression);
    for (const Node operand : expression->operands) {
        team = std::max(team, team_of(operand));
    }
    return team;
}

Team Lockstep::team_of_call(const Expression& call) {
    if (call.is(Expression::Kind::call)) {
        return team_of(*call.function);
    }
    if (!call.is(Expression::Kind::built_in)) {
        return Team::nobody;
    }
    const BuiltIn& called = *call.built_in;
    if (called.observes.waits || called.name.starts_with("async_")) {
        return Team::group;
    }
    return called.device_file == "groups/sub_group.cuh" ? Team::sub_group : Team::nobody;
}

bool Lockstep::is_meeting(Node expression) {
    return expression != nullptr && team_of_call(*expression) != Team::nobody &&
           std::ranges::all_of(expression->operands,
                               [&](Node operand) { return team_of(operand) == Team::nobody; });
}

bool Lockstep::has_entry(const Statement& statement) const {
    Entries own = entries_of(statement);
    return own.has_case || std::ranges::any_of(own.labels, [&](const std::string& label) {
               const auto all = goto_counts_.find(label);
               return all != goto_counts_.end() && all->second != own.gotos[label];
           });
}

std::set<std::string> Lockstep::labels_in(const Statement& statement) {
    return entries_of(statement).labels;
}

} // namespace clc::checks
