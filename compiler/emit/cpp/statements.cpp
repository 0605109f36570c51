#include "compiler/emit/cpp/statements.hpp"

#include "compiler/emit/cpp/records.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

/// The least alignment of a local or constant array, since programs cast its start to a pointer to
/// vectors.
constexpr std::size_t array_alignment = 16;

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

/// The `alignas` of a variable that work-items share: one in local, constant or global memory.
std::string shared_alignment(const Variable& variable) {
    const bool is_array = variable.type->is(Type::Kind::array);
    return alignment_prefix(variable.type,
                            std::max(variable.alignment, is_array ? array_alignment : 0));
}

} // namespace

void Statements::lambda(const Expression& expression) {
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

void Statements::global(const Variable& variable) {
    // Not `__constant__`: global memory has no limit of 64 KiB, and is as quick where work-items
    // read different places.
    out_.locate(variable.location);
    if (variable.is_set_late) {
        out_.line(fmt::format("{}{} {};", shared_alignment(variable), shared_storage(),
                              names_.declare(names_.writable(variable.type), names_.of(variable))));
        return;
    }
    out_.line(fmt::format("{}{} {} = {};", shared_alignment(variable),
                          variable.at_program_scope ? shared_storage() : "static __device__",
                          names_.declare(variable.type, names_.of(variable)),
                          expressions_.static_initializer(*variable.initializer)));
}

std::string_view Statements::shared_storage() const {
    // The host compiles a program in parts, which must all use the same variable.
    return device_code_.target() == Target::host ? "inline" : "static __device__";
}

void Statements::set_late(const std::vector<const Variable*>& variables) {
    out_.line(fmt::format("{} {} kiln_once;", shared_storage(), device_code_.use(device::once)));
    out_.open("static __device__ void kiln_set_late()");
    out_.open("kiln_once.run([]");
    for (const Variable* const variable : variables) {
        out_.line(initialization(*variable));
    }
    out_.close(");");
    out_.close();
}

/// Gives its value to a variable that was declared with none.
std::string Statements::initialization(const Variable& variable) {
    return fmt::format("{}({}, {{{}}});", device_code_.use(device::initialize), names_.of(variable),
                       expressions_.element(*variable.initializer));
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
        global(variable);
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
        if (expressions_.graph().usage().address_spaces) {
            out_.line(
                fmt::format("{}({});", device_code_.use(device::note_local), names_.of(variable)));
        }
        return;
    }
    std::string code =
        (is_skippable ? declaration(variable) : declaration_with_value(variable)) + ';';
    if (is_skippable && variable.initializer != nullptr) {
        code += ' ' + initialization(variable);
    }
    if (variable.cleanup != nullptr) {
        code +=
            fmt::format(" const {} {}{{[&] {{ {}; }}}};", device_code_.use(device::cleanup),
                        names_.unused_name("kiln_cleanup"), expressions_.whole(*variable.cleanup));
    }
    out_.line(code);
}

} // namespace clc::cpp
