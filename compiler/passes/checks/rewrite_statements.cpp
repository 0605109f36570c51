// The part of Rewriter for functions, statements and declarations.
#include "compiler/analysis/constants.hpp"
#include "compiler/passes/checks/gather_reports.hpp"
#include "compiler/passes/checks/protocol.hpp"
#include "compiler/passes/checks/rewriter.hpp"

#include <algorithm>

#include <ranges>

namespace clc::checks {

std::vector<Variable*> Rewriter::rewrite(const Function& function) {
    shop_.enter(function);
    ordering_.enter(function);
    const Effects& effects = effects_.of(*function.body);
    escaped_ = &effects.escaped;
    companions_.clear();

    std::vector<Variable*> given;
    Statements body;
    for (const Variable* const parameter : function.parameters) {
        if (!parameter->type->is(Type::Kind::pointer)) {
            continue;
        }
        const bool is_in_memory = escaped_->contains(parameter);
        Variable& origin = is_in_memory ? shop_.variable("origin", {&origins_.origin_type()}, {})
                                        : origins_.add_companion(*parameter);
        origins_.flow(origins_.source_of(parameter), origins_.source_of(&origin));
        if (is_in_memory) {
            origins_.remember(
                {shop_.use(*parameter), shop_.use(origin), origins_.source_of(parameter)}, body);
        }
        given.push_back(&origin);
    }

    const bool has_goto = std::ranges::any_of(
        effects.jumps, [](const Statement* jump) { return jump->is(Statement::Kind::go_to); });
    if (has_goto) {
        ordering_.begin_loop();
    }
    for (const Statement* const child : function.body->children) {
        statement(*child, body);
    }
    if (has_goto) {
        ordering_.end_loop();
    }

    // No jump can pass over them here.
    body.insert(body.begin(), companions_.begin(), companions_.end());
    Function& own = shop_.function();
    own.body = &shop_.block(std::move(body));
    gather_reports(shop_, *own.body);
    if (!function.is_kernel) {
        own.parameters.push_back(&shop_.state_variable());
        own.parameters.insert(own.parameters.end(), given.begin(), given.end());
    }
    return given;
}

const Statement* Rewriter::as_block(const Statement& original) {
    Statement& block = shop_.block();
    for (const Statement* const child :
         original.is(Statement::Kind::block) ? original.children : Statements{&original}) {
        statement(*child, block.children);
    }
    return &block;
}

void Rewriter::statement(const Statement& original, Statements& out) {
    switch (original.kind) {
    case Statement::Kind::block:
        return out.push_back(as_block(original));
    case Statement::Kind::expression:
        return original.value != nullptr ? effect(*original.value, out) : void();
    case Statement::Kind::declaration:
        for (const Variable* const variable : original.variables) {
            declaration(*variable, out);
        }
        return;
    case Statement::Kind::if_else:
    case Statement::Kind::switch_on: {
        Statement& own = shop_.unit.statements.emplace_back(original);
        own.value = value(*original.value, out).node;
        std::ranges::transform(original.children, own.children.begin(),
                               [&](const Statement* child) { return as_block(*child); });
        return out.push_back(&own);
    }
    case Statement::Kind::case_label:
    case Statement::Kind::label: {
        Statement& own = shop_.unit.statements.emplace_back(original);
        own.children.clear();
        out.push_back(&own);
        for (const Statement* const child : original.children) {
            statement(*child, out);
        }
        return;
    }
    case Statement::Kind::return_from:
        return give_result(original, out);
    case Statement::Kind::assembly:
        return assembly(original, out);
    default:
        return original.is_loop() ? loop(original, out) : out.push_back(&original);
    }
}

void Rewriter::declaration(const Variable& variable, Statements& out) {
    Variable& own = Workshop::own(variable);
    const AddressSpace space = innermost(variable.type).space;
    const bool is_pointer = variable.type->is(Type::Kind::pointer);
    if (Statements last; variable.cleanup != nullptr) {
        effect(*variable.cleanup, last);
        own.cleanup = sealed(std::move(last), nullptr);
    }
    if (space != AddressSpace::unnamed) {
        out.push_back(shop_.declare(variable));
        if (space == AddressSpace::local) {
            const std::size_t place = origins_.holdings_of(shop_.function()).locals.size();
            origins_.lay_out(variable);
            shop_.run("pin",
                      {shop_.state(), shop_.number(place),
                       shop_.number(static_cast<std::size_t>(space)),
                       origins_.into(nullptr, variable).origin},
                      out);
        }
        return;
    }
    if (is_pointer && !escaped_->contains(&variable)) {
        Variable& companion = origins_.add_companion(variable);
        companion.initializer = origins_.plain(nullptr, shop_.number(0), 0, unset_object).origin;
        companions_.push_back(shop_.declare(companion));
    }
    const Node given = variable.initializer;
    if (given != nullptr && effects_.of(*given).mentioned.contains(&variable)) {
        // The statements that its value needs must come after its declaration.
        if (variable.type->is(Type::Kind::array)) {
            throw Error(variable.location,
                        "the array '" + variable.name + "' is part of its own value");
        }
        own.initializer = nullptr;
        own.type.is_const = false;
        out.push_back(shop_.declare(variable));
        return effect(*shop_.assign(shop_.use(variable), given)->value, out);
    }
    if (given != nullptr && is_pointer) {
        const Value pointer = value(*given, out);
        origins_.assign(variable, pointer, out);
        own.initializer = pointer.node;
    } else if (given != nullptr) {
        own.initializer = initializer(*given, out);
    }
    out.push_back(shop_.declare(variable));
}

Node Rewriter::sealed(Statements statements, Node value) {
    const auto is_expression = [](const Statement* one) {
        return one->is(Statement::Kind::expression);
    };
    if (!std::ranges::all_of(statements, is_expression)) {
        value = value != nullptr ? value : shop_.nothing();
        return shop_.unit.add({.kind = Expression::Kind::block,
                               .type = {value->type.type},
                               .location = value->location,
                               .operands = {value},
                               .block = &shop_.block(std::move(statements))});
    }
    for (const Statement* one : std::views::reverse(statements)) {
        value = value != nullptr ? shop_.operation(",", one->value, value) : one->value;
    }
    return value;
}

void Rewriter::loop(const Statement& original, Statements& out) {
    Statement& own = shop_.unit.statements.emplace_back(original);
    Statements around;
    if (original.is(Statement::Kind::for_loop)) {
        statement(*original.children.front(), around);
        own.children.front() = shop_.evaluate(nullptr);
    }
    const bool repeats = original.value == nullptr || integer_constant(*original.value) != 0;
    if (repeats) {
        ordering_.begin_loop();
    }
    if (Statements before; original.value != nullptr) {
        const Node test = value(*original.value, before).node;
        own.value = sealed(std::move(before), test);
    }
    const Statement& body = *original.children.back();
    const Variable* const counter = counters_.enter(original, effects_.of(body), *escaped_);
    const std::size_t sites = shop_.table.sites.size();
    own.children.back() = as_block(body);
    if (shop_.table.sites.size() != sites && (shop_.options.uninitialized || shop_.options.races)) {
        // So many copies of the shadows' code could take minutes to compile.
        own.unroll.reset();
    }
    counters_.leave(counter);
    if (Statements steps; original.step != nullptr) {
        effect(*original.step, steps);
        own.step = sealed(std::move(steps), nullptr);
    }
    if (repeats) {
        ordering_.end_loop();
    }
    around.push_back(&own);
    out.push_back(around.size() == 1 ? &own : &shop_.block(std::move(around)));
}

void Rewriter::give_result(const Statement& original, Statements& out) {
    Statement& own = shop_.unit.statements.emplace_back(original);
    if (original.value != nullptr) {
        const Value result = value(*original.value, out);
        own.value = result.node;
        if (result.origin != nullptr) {
            shop_.run("give_origin", {shop_.state(), result.origin}, out);
            origins_.flow(result.source, origins_.source_of(&shop_.function()));
        }
    }
    out.push_back(&own);
}

/// An output in memory goes through a variable.
void Rewriter::assembly(const Statement& original, Statements& out) {
    Statement& own = shop_.unit.statements.emplace_back(original);
    Assembly& code = *own.assembly;
    for (Assembly::Operand& input : code.inputs) {
        input.value = value(*input.value, out).node;
    }
    Statements after;
    for (auto& [constraint, output] : code.outputs) {
        const Place target = place(*output, out);
        const Type& type = *output->type.type;
        output = target.object;
        if (Accesses::matters(target) || type.is(Type::Kind::pointer)) {
            output = shop_.temporary(
                type, constraint.starts_with('+') ? read(target, out).node : nullptr, out);
            write(target,
                  type.is(Type::Kind::pointer) ? origins_.recall(output, after) : Value{output},
                  after);
        }
    }
    out.push_back(&own);
    out.insert(out.end(), after.begin(), after.end());
    // PTX has an address in brackets.
    if (code.text.find('[') != std::string::npos) {
        with_assembly_.insert(&shop_.function());
        ordering_.note_release();
        ordering_.note_acquire();
        shop_.run("pass_atomic", {shop_.state()}, out);
    }
}

} // namespace clc::checks
