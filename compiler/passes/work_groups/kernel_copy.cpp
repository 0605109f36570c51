#include "compiler/passes/work_groups/kernel_copy.hpp"

#include <utility>

namespace clc {
namespace {

/// Inlining multiplies a program's size. Beyond this many statements, the calls stay.
constexpr std::size_t max_copied_statements = 50'000;

class KernelCopier {
public:
    KernelCopier(Unit& unit, EffectFinder& effects)
        : unit_(unit), build_(unit), effects_(effects),
          last_statement_(unit.statements.size() + max_copied_statements) {}

    KernelCopy run(const Function& kernel) {
        Statement& body = build_.block();
        Operands arguments;
        for (const Variable* const parameter : kernel.parameters) {
            arguments.push_back(build_.use(*parameter));
        }
        frame_.function_end = &body;
        copy_function(kernel, arguments, body.children);
        copy_.body = &body;
        return std::move(copy_);
    }

private:
    /// The function that is being copied, and where its jumps lead.
    struct Frame {
        std::map<const Variable*, const Variable*> variables{};
        const Statement* function_end = nullptr;
        const Statement* break_target = nullptr;
        const Statement* continue_target = nullptr;
        /// For an inlined function: the label at its end, and the variable for its result.
        std::string end_label{};
        const Variable* result = nullptr;
        bool returns_early = false;
        /// The block that declares each variable whose address is never taken.
        std::map<const Variable*, const Statements*> homes{};
        const Variables* escaped = nullptr;
    };

    Variable& copy_variable(const Variable& original) {
        Variable& own = build_.variable(original.name, original.type, original.location);
        own.alignment = original.alignment;
        frame_.variables[&original] = &own;
        return own;
    }

    void declare(Variable& variable, Statements& out) {
        copy_.variables.push_back(&variable);
        out.push_back(build_.declare(variable));
    }

    void declare_copy(const Variable& original, Variable& own, const Expression* value,
                      Statements& out) {
        own.initializer = value;
        declare(own, out);
        const bool is_plain =
            (original.type->is_scalar() || original.type->is(Type::Kind::pointer)) &&
            original.type.space == AddressSpace::unnamed && !original.type.is_volatile;
        // In a `switch`, a jump may pass over an assignment.
        if (is_plain && switches_ == 0 && !frame_.escaped->contains(&original)) {
            frame_.homes[&original] = &out;
        }
    }

    /// Turns `v = e` or `v += e` into the declaration of a new `v`, if `out` is where `v` lives.
    bool redeclare(const Expression& assignment, Statements& out) {
        if (!assignment.is(Expression::Kind::assignment) ||
            !assignment[0].is(Expression::Kind::variable)) {
            return false;
        }
        const Variable& original = *assignment[0].variable;
        // The operation below leaves its conversions to C++, which has none for halves.
        if (assignment.text != "=" && (original.type->is_half() || assignment[1].type->is_half())) {
            return false;
        }
        if (const auto home = frame_.homes.find(&original);
            home == frame_.homes.end() || home->second != &out) {
            return false;
        }
        const Expression* value = copy(&assignment[1], &out);
        if (const std::string& op = assignment.text; op != "=") {
            const QualifiedType type{original.type.type};
            value = unit_.add({Expression::Kind::binary,
                               type,
                               assignment.location,
                               {copy(&assignment[0], nullptr), value},
                               op.substr(0, op.size() - 1)});
            value = unit_.add({Expression::Kind::cast, type, assignment.location, {value}});
        }
        Variable& own = copy_variable(original);
        own.location = assignment.location;
        declare_copy(original, own, value, out);
        return true;
    }

    void copy_function(const Function& function, const Operands& arguments, Statements& out) {
        frame_.escaped = &effects_.of(*function.body).escaped;
        for (const Variable* const object : function.temporaries) {
            copy_.temporaries.push_back(&copy_variable(*object));
        }
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            const Variable& parameter = *function.parameters[index];
            declare_copy(parameter, copy_variable(parameter), arguments[index], out);
        }
        for (const Statement* const child : function.body->children) {
            if (child == function.body->children.back() &&
                child->is(Statement::Kind::return_from)) {
                give_result(*child, out);
            } else {
                copy(*child, out);
            }
        }
    }

    /// Appends the callee's statements to `out`, and returns what stands for the call's value.
    const Expression* inline_call(const Expression& call, Statements& out) {
        Frame inner;
        if (!call.type->is(Type::Kind::nothing)) {
            Variable& result = build_.variable("result", {call.type.type}, call.location);
            declare(result, out);
            inner.result = &result;
        }
        Statement& whole = build_.block();
        Statement& body = build_.block();
        inner.function_end = &whole;
        inner.end_label = "kiln_end_" + std::to_string(unit_.statements.size());
        std::swap(frame_, inner);
        copy_function(*call.function, call.operands, body.children);
        std::swap(frame_, inner);
        whole.children = {&body};
        if (inner.returns_early) {
            whole.children.push_back(&build_.labelled(Statement::Kind::label, inner.end_label));
        }
        out.push_back(&whole);
        return inner.result != nullptr ? build_.use(*inner.result) : build_.integer(0);
    }

    bool should_inline(const Function& callee) {
        const Effects& effects = effects_.of(*callee.body);
        return (effects.waits || (effects.has_loop && !effects.needs_private_memory)) &&
               !effects.is_rigid && unit_.statements.size() < last_statement_;
    }

    /// Calls are inlined into `before`. It is null where they might not be reached.
    const Expression* copy(const Expression* original, Statements* before) {
        if (original == nullptr) {
            return nullptr;
        }
        Expression own = *original;
        if (const auto known = frame_.variables.find(own.variable);
            known != frame_.variables.end()) {
            own.variable = known->second;
        }
        if (own.block != nullptr) {
            // Its value may use the variables that it declares, so it must stay one block.
            own.block = copy_as_block(*own.block);
            before = nullptr;
        }
        const bool has_order = own.is(Expression::Kind::conditional) ||
                               (own.is(Expression::Kind::binary) &&
                                (own.text == "&&" || own.text == "||" || own.text == ","));
        for (std::size_t index = 0; index < own.operands.size(); ++index) {
            own.operands[index] =
                copy(own.operands[index], has_order && index > 0 ? nullptr : before);
        }
        if (own.is(Expression::Kind::call) && before != nullptr && should_inline(*own.function)) {
            return inline_call(own, *before);
        }
        return unit_.add(std::move(own));
    }

    /// Appends a statement for each part of `a, b, c`.
    void evaluate(const Expression* value, Location where, Statements& out, bool may_inline) {
        if (value != nullptr && value->is(Expression::Kind::binary) && value->text == ",") {
            evaluate(value->operands[0], where, out, may_inline);
            evaluate(value->operands[1], where, out, may_inline);
        } else if (value != nullptr && !(may_inline && redeclare(*value, out))) {
            const Expression* const own = copy(value, may_inline ? &out : nullptr);
            out.push_back(build_.evaluate(own, where));
        }
    }

    Statement* copy_as_block(const Statement& original) {
        Statement& block = build_.block();
        copy_into(block, original);
        return &block;
    }

    void copy_into(Statement& block, const Statement& original) {
        for (const Statement* const child :
             original.is(Statement::Kind::block) ? original.children : Statements{&original}) {
            copy(*child, block.children);
        }
    }

    void copy(const Statement& original, Statements& out) {
        switch (original.kind) {
        case Statement::Kind::block:
            return out.push_back(copy_as_block(original));
        case Statement::Kind::expression:
            return evaluate(original.value, original.location, out, /*may_inline=*/true);
        case Statement::Kind::declaration:
            for (const Variable* const variable : original.variables) {
                Variable& own = copy_variable(*variable);
                declare_copy(*variable, own, copy(variable->initializer, &out), out);
            }
            return;
        case Statement::Kind::break_out:
            return out.push_back(jump(original.kind, frame_.break_target));
        case Statement::Kind::continue_loop:
            return out.push_back(jump(original.kind, frame_.continue_target));
        case Statement::Kind::return_from:
            give_result(original, out);
            frame_.returns_early = true;
            return out.push_back(
                jump(frame_.end_label.empty() ? original.kind : Statement::Kind::go_to,
                     frame_.function_end));
        case Statement::Kind::case_label:
            return copy_case(original, out);
        default:
            return original.is_loop() ? copy_loop(original, out) : copy_choice(original, out);
        }
    }

    /// What follows the label belongs to the block around it.
    void copy_case(const Statement& original, Statements& out) {
        Statement& label = build_.statement(original.kind, original.location);
        label.value = original.value;
        out.push_back(&label);
        for (const Statement* const child : original.children) {
            copy(*child, out);
        }
    }

    void give_result(const Statement& original, Statements& out) {
        if (frame_.result != nullptr && original.value != nullptr) {
            const Expression* const value = copy(original.value, &out);
            out.push_back(build_.assign(build_.use(*frame_.result), value, original.location));
        } else {
            evaluate(original.value, original.location, out, /*may_inline=*/true);
        }
    }

    const Statement* jump(Statement::Kind kind, const Statement* target) {
        Statement& own =
            build_.labelled(kind, kind == Statement::Kind::go_to ? frame_.end_label : "");
        copy_.jumps[&own] = {&own, target};
        return &own;
    }

    /// An `if` or a `switch`.
    void copy_choice(const Statement& original, Statements& out) {
        Statement& own = build_.statement(original.kind, original.location);
        own.value = copy(original.value, &out);
        const Statement* const outer = frame_.break_target;
        frame_.break_target = own.is(Statement::Kind::switch_on) ? &own : outer;
        const int outer_switches =
            std::exchange(switches_, switches_ + (own.is(Statement::Kind::switch_on) ? 1 : 0));
        for (const Statement* const child : original.children) {
            own.children.push_back(copy_as_block(*child));
        }
        switches_ = outer_switches;
        frame_.break_target = outer;
        out.push_back(&own);
    }

    void copy_loop(const Statement& original, Statements& out) {
        Statement& own_block = build_.block();
        Statement& loop = build_.statement(original.kind, original.location);
        KernelCopy::LoopHead head{.own_block = &own_block};
        if (loop.is(Statement::Kind::for_loop)) {
            copy(*original.children.front(), own_block.children);
            loop.children.push_back(build_.evaluate(nullptr));
        }
        loop.unroll = original.unroll;
        loop.value = copy(original.value, nullptr);
        loop.step = copy(original.step, nullptr);
        evaluate(original.step, original.location, head.steps, /*may_inline=*/false);
        if (loop.value != nullptr) {
            head.test = &build_.when(build_.negation(loop.value),
                                     jump(Statement::Kind::break_out, &own_block));
        }
        Statement& body = build_.block();
        const Statement* const outer_break = std::exchange(frame_.break_target, &own_block);
        const Statement* const outer_continue = std::exchange(frame_.continue_target, &body);
        copy_into(body, *original.children.back());
        frame_.break_target = outer_break;
        frame_.continue_target = outer_continue;

        loop.children.push_back(&body);
        own_block.children.push_back(&loop);
        copy_.loops[&loop] = std::move(head);
        out.push_back(&own_block);
    }

    Unit& unit_;
    Builder build_;
    EffectFinder& effects_;
    std::size_t last_statement_;
    Frame frame_;
    int switches_ = 0;
    KernelCopy copy_;
};

} // namespace

KernelCopy copy_kernel(Unit& unit, const Function& kernel, EffectFinder& effects) {
    return KernelCopier(unit, effects).run(kernel);
}

} // namespace clc
