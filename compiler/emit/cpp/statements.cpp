#include "compiler/emit/cpp/statements.hpp"

#include "compiler/emit/cpp/records.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

/// The least alignment of a local or constant array, since programs cast its start to a pointer to
/// vectors.
constexpr std::size_t array_alignment = 16;

/// Throws Error for a `return`, `break` or `continue` that leaves a statement expression. That
/// becomes a lambda, which can't jump out of itself.
void refuse_jumps_out(const Statement& statement, bool may_break, bool may_continue) {
    if (statement.is(Statement::Kind::return_from) ||
        (statement.is(Statement::Kind::break_out) && !may_break) ||
        (statement.is(Statement::Kind::continue_loop) && !may_continue)) {
        throw Error(statement.location,
                    "jumping out of a statement expression whose value is used is not supported");
    }
    const bool is_loop = statement.is_loop();
    for (const Statement* const child : statement.children) {
        refuse_jumps_out(*child, may_break || is_loop || statement.is(Statement::Kind::switch_on),
                         may_continue || is_loop);
    }
}

bool is_made_of_literals(const Expression* expression) {
    using Kind = Expression::Kind;
    if (expression == nullptr || expression->is(Kind::integer) || expression->is(Kind::floating)) {
        return true;
    }
    const bool only_arranges = expression->is(Kind::list) || expression->is(Kind::vector) ||
                               expression->is(Kind::conversion) || expression->is(Kind::cast) ||
                               (expression->is(Kind::prefix) && expression->text == "-");
    return only_arranges && std::ranges::all_of(expression->operands, is_made_of_literals);
}

/// Whether to define it as a constant. That includes a private const array of literals, which each
/// work-item would otherwise build for itself.
bool is_constant(const Variable& variable) {
    return innermost(variable.type).space == AddressSpace::constant ||
           (variable.type->is(Type::Kind::array) && is_read_only(variable.type) &&
            variable.initializer != nullptr && is_made_of_literals(variable.initializer));
}

/// The `alignas` of a variable that work-items share: one in local or constant memory.
std::string shared_alignment(const Variable& variable) {
    const bool is_array = variable.type->is(Type::Kind::array);
    return alignment_prefix(variable.type,
                            std::max(variable.alignment, is_array ? array_alignment : 0));
}

} // namespace

void Statements::lambda(const Expression& expression) {
    refuse_jumps_out(*expression.block, /*may_break=*/false, /*may_continue=*/false);
    out_.open("[&]");
    contents(*expression.block);
    if (!expression.operands.empty()) {
        out_.line("return " + expressions_.exact(expression[0]) + ';');
    }
    out_.close();
}

std::string Statements::expression(const Expression& expression, Place place) {
    if (place == Place::output) {
        return expressions_.output(expression);
    }
    return place == Place::whole ? expressions_.whole(expression) : expressions_.exact(expression);
}

std::string Statements::loop_variable(const Variable& variable) {
    return declaration_with_value(variable);
}

std::string_view Statements::assembly_keyword(const Statement& statement) const {
    if (device_code_.target() == Target::host && !statement.assembly->text.empty()) {
        throw Error(statement.location, "inline assembly can't run on the host; keep it under "
                                        "'#ifdef KILN_CUDA_ARCH'");
    }
    return "asm";
}

void Statements::item_loop(const Statement& loop) {
    const auto [skips_paused, repeats, is_independent] = loop.item_loop;
    const std::string lambda =
        fmt::format("[&](const {} {})", device_code_.use(device::range), range_parameter);
    out_.open(fmt::format("{}<{}, {}>({}, {}",
                          device_code_.use(repeats ? device::repeat : device::each_item),
                          skips_paused, is_independent, range_parameter, lambda));
    contents(*loop.children.front());
    if (loop.children.size() == 2) {
        out_.reopen(", " + lambda + " -> bool");
        contents(*loop.children.back());
    }
    out_.close(");");
}

void Statements::constant(const Variable& variable) {
    // Not `__constant__`: global memory has no limit of 64 KiB, and is as quick where work-items
    // read different places.
    out_.locate(variable.location);
    out_.line(fmt::format("{}static __device__ {} = {};", shared_alignment(variable),
                          names_.declare(variable.type, names_.of(variable)),
                          expressions_.initializer(*variable.initializer)));
}

std::string Statements::declaration_with_value(const Variable& variable) {
    if (variable.initializer == nullptr) {
        return declaration(variable);
    }
    return alignment_prefix(variable.type, variable.alignment) +
           names_.declare(variable.type, names_.of(variable)) + " = " +
           expressions_.initializer(*variable.initializer);
}

/// A declaration with no value. It drops `const`, since the value may be assigned later.
std::string Statements::declaration(const Variable& variable) {
    return alignment_prefix(variable.type, variable.alignment) +
           names_.declare(names_.writable(variable.type), names_.of(variable));
}

void Statements::variable(const Variable& variable, bool is_skippable) {
    if (is_constant(variable)) {
        constant(variable);
        return;
    }
    out_.locate(variable.location);
    if (variable.is_reference) {
        out_.line(fmt::format("auto& {} = {};", names_.of(variable),
                              expressions_.output(*variable.initializer)));
        return;
    }
    if (innermost(variable.type).space == AddressSpace::local) {
        out_.line(fmt::format("{}__shared__ {};", shared_alignment(variable),
                              names_.declare(names_.writable(variable.type), names_.of(variable))));
        return;
    }
    std::string code =
        (is_skippable ? declaration(variable) : declaration_with_value(variable)) + ';';
    if (const Expression* const value = variable.initializer; is_skippable && value != nullptr) {
        code += fmt::format(" {}({}, {{{}}});", device_code_.use(device::initialize),
                            names_.of(variable),
                            value->is(Expression::Kind::list) ? expressions_.initializer(*value)
                                                              : expressions_.exact(*value));
    }
    out_.line(code);
}

} // namespace clc::cpp
