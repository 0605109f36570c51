#include "compiler/passes/checks/lockstep.hpp"

#include "compiler/analysis/effects.hpp"
#include "compiler/passes/hoister.hpp"

#include <algorithm>
#include <utility>

namespace clc::checks {
namespace {

/// Whether a paused work-item may compute it too.
bool is_harmless(Node value) {
    using Kind = Expression::Kind;
    if (value == nullptr) {
        return true;
    }
    const std::string& op = value->text;
    const bool is_plain =
        value->is(Kind::integer) || value->is(Kind::floating) || value->is(Kind::string) ||
        value->is(Kind::conversion) || value->is(Kind::cast) || value->is(Kind::vector) ||
        value->is(Kind::member) || value->is(Kind::swizzle) || value->is(Kind::conditional) ||
        (value->is(Kind::variable) &&
         (value->type->is(Type::Kind::array) || is_read_only(value->type) ||
          value->type.space == AddressSpace::unnamed)) ||
        (value->is(Kind::prefix) && op != "*" && op != "++" && op != "--") ||
        (value->is(Kind::binary) && ((op != "/" && op != "%") || (*value)[1].is(Kind::integer))) ||
        (value->is(Kind::built_in) && value->built_in->name.starts_with("get_"));
    return is_plain && std::ranges::all_of(value->operands, is_harmless);
}

void collect_cases(const Statement& statement, Statements& cases) {
    if (statement.is(Statement::Kind::case_label)) {
        cases.push_back(&statement);
    }
    if (!statement.is(Statement::Kind::switch_on)) {
        for (const Statement* const child : statement.children) {
            collect_cases(*child, cases);
        }
    }
}

} // namespace

std::optional<Error> Lockstep::rewrite(const Function& function) {
    shop_.enter(function);
    team_of(function);
    pending_.clear();
    last_votes_.clear();
    goto_counts_.clear();
    labels_.clear();
    passed_labels_.clear();
    EffectFinder finder;
    const Effects& effects = finder.of(*function.body);
    std::map<const Variable*, Node> initializers;
    for (const Variable* const variable : effects.declared) {
        initializers[variable] = variable->initializer;
    }
    for (const Statement* const jump : effects.jumps) {
        ++goto_counts_[jump->label];
    }
    end_ = last_pause_ = 1;

    Statements body;
    if (function.is_kernel) {
        paused_ = shop_.keep(shop_.integer(0), body);
    } else {
        const Variable& paused = shop_.variable("paused", {shop_.int_type()}, {});
        shop_.function().parameters.push_back(&paused);
        paused_ = shop_.use(paused);
        pending_.insert(end_);
    }
    const Type& type = *function.type->element.type;
    result_ = type.is(Type::Kind::nothing) ? nullptr : shop_.keep(shop_.zero(type), body);
    std::optional<Error> obstacle;
    try {
        Statements all = body;
        add(function.body->children, all);
        body = std::move(all);
    } catch (const OutOfStep& error) {
        obstacle = error;
        for (const auto& [variable, value] : initializers) {
            Workshop::own(*variable).initializer = value;
        }
        add_unchanged(function.body->children, body);
    }
    if (result_ != nullptr) {
        Statement& last = shop_.statement(Statement::Kind::return_from);
        last.value = result_;
        body.push_back(&last);
    }
    shop_.function().body = &shop_.block(std::move(body));
    return obstacle;
}

void Lockstep::add_unchanged(const Statements& statements, Statements& out) {
    Statements rest;
    for (const Statement* const statement : statements) {
        // Local and constant variables must stay in the kernel's outermost block.
        const bool stays = std::ranges::any_of(statement->variables, [](const Variable* variable) {
            return innermost(variable->type).space != AddressSpace::unnamed;
        });
        (stays ? out : rest).push_back(statement);
    }
    add_alone(std::move(rest), out);
}

/// Null where no work-item can be paused.
Node Lockstep::is_here() { return pending_.empty() ? nullptr : shop_.negation(paused_); }

const Statement* Lockstep::pause(Pause until) {
    pending_.insert(until);
    last_votes_.clear();
    return shop_.assign(paused_, shop_.integer(until));
}

void Lockstep::pause_unless(Node test, Pause until, Statements& out) {
    const Node fails = shop_.negation(hoisted(test, out));
    const Node here = is_here();
    shop_.run_if(here != nullptr ? shop_.both(here, fails) : fails, {pause(until)}, out);
}

void Lockstep::resume(Pause at, Statements& out) {
    if (pending_.erase(at) != 0) {
        last_votes_.clear();
        shop_.run_if(shop_.operation("==", paused_, shop_.integer(at)),
                     {shop_.assign(paused_, shop_.integer(0))}, out);
    }
}

Node Lockstep::vote(Team team, Statements& out) {
    Node& votes = last_votes_[team];
    if (votes == nullptr) {
        const Node here = shop_.negation(paused_);
        votes = shop_.keep(team == Team::group ? shop_.call("vote", {shop_.state(), here})
                                               : shop_.call("vote_in_sub_group", {here}),
                           out);
    }
    return votes;
}

void Lockstep::add(const Statements& statements, Statements& out) {
    Statements alone;
    for (const Statement* const statement : statements) {
        if (statement->is(Statement::Kind::declaration) || team_of(*statement) != Team::nobody ||
            has_entry(*statement)) {
            add_alone(std::exchange(alone, {}), out);
            add_split(*statement, out);
        } else {
            alone.push_back(statement);
        }
    }
    add_alone(std::move(alone), out);
}

void Lockstep::add_block(const Statement& statement, Statements& out) {
    Statement& block = shop_.block();
    add(statement.is(Statement::Kind::block) ? statement.children : Statements{&statement},
        block.children);
    last_votes_.clear();
    out.push_back(&block);
}

/// Statements that each work-item runs by itself. A jump out of them is a pause and a `break`.
void Lockstep::add_alone(Statements statements, Statements& out) {
    if (statements.empty()) {
        return;
    }
    const Node here = is_here();
    const Statement& whole = shop_.block(std::move(statements));
    bool leaves = false;
    const Statement* const own = without_exits(whole, {.labels = labels_in(whole)}, leaves);
    Statement& once = shop_.statement(Statement::Kind::do_loop);
    once.value = shop_.integer(0);
    once.children = {own};
    shop_.run_if(here, leaves ? Statements{&once} : own->children, out);
}

Lockstep::Pause Lockstep::target_of(const Statement& jump) {
    if (jump.is(Statement::Kind::go_to)) {
        if (passed_labels_.contains(jump.label)) {
            throw OutOfStep(jump.location, "a 'goto' leads backwards");
        }
        return labels_.try_emplace(jump.label, ++last_pause_).first->second;
    }
    if (jump.is(Statement::Kind::return_from)) {
        return end_;
    }
    return jump.is(Statement::Kind::break_out) ? break_target_ : continue_target_;
}

const Statement* Lockstep::without_exits(const Statement& original, Caught caught, bool& leaves) {
    using Kind = Statement::Kind;
    const Statement* const leave = &shop_.statement(Kind::break_out);
    if (original.is(Kind::return_from) || (original.is(Kind::break_out) && !caught.breaks) ||
        (original.is(Kind::continue_loop) && !caught.continues) ||
        (original.is(Kind::go_to) && !caught.labels.contains(original.label))) {
        leaves = true;
        const Statement* const last = result_ != nullptr && original.value != nullptr
                                          ? shop_.assign(result_, original.value, original.location)
                                          : shop_.evaluate(original.value, original.location);
        return &shop_.block({last, pause(target_of(original)), leave});
    }
    const bool catches = original.is_loop() || original.is(Kind::switch_on);
    caught.breaks = caught.breaks || catches;
    caught.continues = caught.continues || original.is_loop();
    Statement& own = shop_.unit.statements.emplace_back(original);
    bool is_left = false;
    for (const Statement*& child : own.children) {
        child = without_exits(*child, caught, is_left);
    }
    leaves = leaves || is_left;
    return catches && is_left ? &shop_.block({&own, &shop_.when(paused_, leave)}) : &own;
}

/// Moves the calls for a team out of the expression, each into a statement of its own.
Node Lockstep::hoisted(Node expression, Statements& out) {
    Statements before;
    const Node rest = Hoister(
                          shop_.unit, [&](Node part) { return team_of(part) != Team::nobody; },
                          [](const Statement& inner, Statements& to) { to.push_back(&inner); })
                          .hoist(expression, before);
    add(before, out);
    return rest;
}

/// What a paused work-item computes as 0.
Node Lockstep::harmless(Node value) {
    if (pending_.empty() || is_harmless(value)) {
        return value;
    }
    if (value->is(Expression::Kind::list)) {
        Operands parts = value->operands;
        std::ranges::transform(parts, parts.begin(), [&](Node part) { return harmless(part); });
        return shop_.with_operands(*value, parts);
    }
    const Type& type = *value->type.type;
    const bool can_choose =
        type.is(Type::Kind::number) || type.is(Type::Kind::pointer) || type.is(Type::Kind::record);
    return can_choose ? shop_.choice(is_here(), value, shop_.zero(type)) : value;
}

void Lockstep::add_declaration(const Variable& variable, Statements& out) {
    if (variable.cleanup != nullptr) {
        throw OutOfStep(variable.location, "a variable has a 'cleanup' attribute");
    }
    if (const Node given = variable.initializer;
        innermost(variable.type).space == AddressSpace::unnamed) {
        Workshop::own(variable).initializer =
            is_meeting(given) ? meeting(*given, out) : harmless(hoisted(given, out));
    }
    out.push_back(shop_.declare(variable));
}

/// Returns the call that all of the team make.
Node Lockstep::meeting(const Expression& call, Statements& out) {
    Operands arguments = call.operands;
    const Node here = is_here();
    if (call.is(Expression::Kind::call)) {
        std::ranges::transform(arguments, arguments.begin(),
                               [&](Node one) { return harmless(one); });
        // In the callee, any pause is one until its end.
        arguments.push_back(shop_.negation(shop_.negation(paused_)));
        return shop_.with_operands(call, arguments);
    }
    if (here == nullptr) {
        return &call;
    }
    const std::string& name = call.built_in->name;
    const Team team = team_of_call(call);
    const Node votes = vote(team, out);
    if (shop_.options.barriers) {
        shop_.run("expect_all",
                  {shop_.state(), shop_.site(call.location, {.name = name}), votes, here}, out);
    }
    if (team == Team::group && (name.ends_with("barrier") || name == "wait_group_events")) {
        shop_.run("approach_barrier", {shop_.state(), votes}, out);
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        Node& argument = arguments[index];
        if (argument->type->is(Type::Kind::pointer)) {
            argument = shop_.with_operands(*argument, {harmless(&(*argument)[0])});
        } else if (name.starts_with("async_") && index == 2) {
            // A paused work-item copies nothing.
            argument = shop_.choice(here, argument, shop_.number(0));
        } else {
            argument = harmless(argument);
        }
    }
    return shop_.with_operands(call, arguments);
}

void Lockstep::add_split(const Statement& statement, Statements& out) {
    switch (statement.kind) {
    case Statement::Kind::block:
        return add_block(statement, out);
    case Statement::Kind::declaration:
        for (const Variable* const variable : statement.variables) {
            add_declaration(*variable, out);
        }
        return;
    case Statement::Kind::if_else:
        return add_choice(statement, out);
    case Statement::Kind::switch_on:
        return add_switch(statement, out);
    case Statement::Kind::case_label:
        resume(cases_.at(&statement), out);
        return add(statement.children, out);
    case Statement::Kind::label:
        passed_labels_.insert(statement.label);
        resume(labels_[statement.label], out);
        return add(statement.children, out);
    default:
        break;
    }
    if (statement.is_loop()) {
        add_loop(statement, out);
    } else if (statement.is(Statement::Kind::expression) && is_meeting(statement.value)) {
        const Node call = meeting(*statement.value, out);
        out.push_back(shop_.evaluate(call, statement.location));
    } else {
        Statement& rest = shop_.unit.statements.emplace_back(statement);
        rest.value = hoisted(statement.value, out);
        add_alone({&rest}, out);
    }
}

void Lockstep::add_choice(const Statement& choice, Statements& out) {
    const Pause otherwise = ++last_pause_;
    const Pause end = ++last_pause_;
    pause_unless(choice.value, otherwise, out);
    add_block(*choice.children.front(), out);
    if (choice.children.size() == 2) {
        const Node here = is_here();
        shop_.run_if(here, {pause(end)}, out);
        resume(otherwise, out);
        add_block(*choice.children.back(), out);
    }
    resume(otherwise, out);
    resume(end, out);
}

void Lockstep::add_switch(const Statement& choice, Statements& out) {
    const Pause end = ++last_pause_;
    Statement& own = shop_.statement(Statement::Kind::switch_on, choice.location);
    own.value = hoisted(choice.value, out);
    const Node here = is_here();
    Statements cases;
    collect_cases(*choice.children.front(), cases);
    Statement& targets = shop_.block();
    for (const Statement* const original : cases) {
        Statement& label = shop_.statement(Statement::Kind::case_label);
        label.value = original->value;
        targets.children.insert(targets.children.end(),
                                {&label, pause(cases_[original] = ++last_pause_),
                                 &shop_.statement(Statement::Kind::break_out)});
    }
    own.children = {&targets};
    shop_.run_if(here, {pause(end), &own}, out);

    const Pause outer = std::exchange(break_target_, end);
    add_block(*choice.children.front(), out);
    break_target_ = outer;
    resume(end, out);
}

void Lockstep::add_loop(const Statement& loop, Statements& out) {
    if (has_entry(loop)) {
        throw OutOfStep(loop.location, "a jump leads into a loop");
    }
    Statement& around = shop_.block();
    if (loop.is(Statement::Kind::for_loop)) {
        add({loop.children.front()}, around.children);
    }
    const Pause end = ++last_pause_;
    const Pause next = ++last_pause_;
    const Pause outer_break = std::exchange(break_target_, end);
    const Pause outer_continue = std::exchange(continue_target_, next);
    pending_.insert(end);
    last_votes_.clear();

    Statement& turn = shop_.block();
    const bool tests_last = loop.is(Statement::Kind::do_loop);
    if (loop.value != nullptr && !tests_last) {
        pause_unless(loop.value, end, turn.children);
    }
    const Node goes_on = shop_.call("is_anyone_here", {vote(team_of(loop), turn.children)});
    shop_.run_if(shop_.negation(goes_on), {&shop_.statement(Statement::Kind::break_out)},
                 turn.children);
    add_block(*loop.children.back(), turn.children);
    resume(next, turn.children);
    if (loop.step != nullptr) {
        add({shop_.evaluate(loop.step, loop.location)}, turn.children);
    }
    if (tests_last) {
        pause_unless(loop.value, end, turn.children);
    }
    break_target_ = outer_break;
    continue_target_ = outer_continue;

    Statement& endless = shop_.statement(Statement::Kind::for_loop, loop.location);
    endless.children = {shop_.evaluate(nullptr), &turn};
    around.children.push_back(&endless);
    out.push_back(&around);
    resume(end, out);
}

} // namespace clc::checks
