// Code that OpenCL drivers refuse, but that Kiln accepts with a warning as long as no value is
// lost. Mostly that is an ambiguous call, or a scalar of a higher rank than the lanes of the vector
// that it is combined with. With a float `x` and a uchar4 `bytes`:
//
//     pow(x, 3.0)         a warning       clamp(x, 0, 1)      an error: x would become an int
//     bytes + 1           a warning       bytes < 300         an error: 300 would become 44
#include "compiler/analysis/loss.hpp"
#include "compiler/parse/typing.hpp"
#include "compiler/preprocess/keywords.hpp"
#include "compiler/preprocess/operators.hpp"

#include <fmt/core.h>

namespace clc {
namespace {

/// Whether the low bits of the result depend only on the low bits of the operands.
bool works_on_bits(std::string_view operation) {
    return is_one_of(operation, {"+", "-", "*", "&", "|", "^", "?:", "bitselect", "mad24", "mul24",
                                 "rotate", "select", "upsample"});
}

/// Whether `operation`, an operator or a function, could go wrong because of the loss.
bool does_harm(Loss loss, std::string_view operation) {
    switch (loss) {
    case Loss::none:
        return false;
    case Loss::sign:
        return !works_on_bits(operation);
    case Loss::precision:
        // A result in floats has no more precision anyway, but a test could come out the other way.
        return is_comparison(operation) || operation == "&&" || operation == "||";
    default:
        return true;
    }
}

std::string harm_of(Loss loss) { return loss == Loss::fraction ? "lose its fraction" : "be cut"; }

Loss loss_in_passing(const Expression& argument, const QualifiedType& parameter) {
    return argument.type->is_scalar() && parameter->is(Type::Kind::number)
               ? loss_in_converting(argument, parameter->scalar)
               : Loss::none;
}

/// The index of the first argument whose conversion for `overload` could change the call's result.
std::optional<std::size_t> harmed_argument(const Token& name, const Overload& overload,
                                           const Nodes& arguments) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (does_harm(loss_in_passing(*arguments[index], overload.parameters[index]), name.text)) {
            return index;
        }
    }
    return std::nullopt;
}

std::string form_of(const Token& name, const Overload& overload) {
    std::string list;
    for (const QualifiedType& parameter : overload.parameters) {
        list += (list.empty() ? "" : ", ") + to_string({parameter.type});
    }
    return fmt::format("{}({})", name.text, list);
}

/// What to write instead of a call that would harm the argument at `index`.
std::string advice_for(const Token& name, const Choice& choice, const Nodes& arguments,
                       std::size_t index) {
    const Scalar harmed = arguments[index]->type->scalar;
    const Overload* harmless = nullptr;
    for (const Overload* const overload : choice.viable) {
        const bool keeps_its_type = overload->parameters[index]->scalar == harmed;
        // The overloads for one type start with the one for scalars.
        const bool is_better = harmless == nullptr ||
                               (keeps_its_type && harmless->parameters[index]->scalar != harmed);
        if (is_better && !harmed_argument(name, *overload, arguments)) {
            harmless = overload;
        }
    }
    if (harmless != nullptr) {
        return "give the arguments the types of " + form_of(name, *harmless);
    }
    if (is_floating(harmed) && is_one_of(name.text, {"abs", "abs_diff"})) {
        return name.text == "abs" ? "use fabs" : "use fabs(a - b)";
    }
    return "cast it if that is meant";
}

} // namespace

void Typing::check_ambiguous_call(const Token& name, const Choice& choice, const Nodes& arguments) {
    const std::string call = name.text + types_of(arguments);
    const std::string form = form_of(name, *choice.overload);
    if (const auto index = harmed_argument(name, *choice.overload, arguments)) {
        const Loss loss = loss_in_passing(*arguments[*index], choice.overload->parameters[*index]);
        throw Error(name.location,
                    fmt::format("the call {} is ambiguous, and in {} argument {} would {}; {}",
                                call, form, *index + 1, harm_of(loss),
                                advice_for(name, choice, arguments, *index)));
    }
    tolerate(name.location, fmt::format("the call {} is ambiguous", call),
             fmt::format("here it means {}, so give the arguments those types", form));
}

void Typing::check_scalar_fits_lanes(Location where, const std::string& op, Node scalar,
                                     const Type& vector) {
    const Scalar own = scalar->type->scalar;
    if (own <= vector.scalar) {
        return;
    }
    const std::string mismatch =
        fmt::format("the '{}' outranks the lanes of {}", name_of(own), quoted({&vector}));
    if (const Loss loss = loss_in_converting(*scalar, vector.scalar); does_harm(loss, op)) {
        throw Error(where, fmt::format("{}, and would {}; widen the vector with convert_{}, or "
                                       "cast the scalar to '{}' if that is meant",
                                       mismatch, harm_of(loss),
                                       to_string({types_.number(own, vector.width)}),
                                       name_of(vector.scalar)));
    }
    tolerate(where, mismatch, fmt::format("cast it to '{}'", name_of(vector.scalar)));
}

void Typing::check_atomic_pointer(const BuiltIn& built_in, Location where,
                                  const Expression& pointer) {
    const std::string& function = built_in.name;
    // No device has atomics on private memory, and CUDA's would stop the kernel.
    if (!pointer.type->is(Type::Kind::pointer) ||
        pointer.type->element.space == AddressSpace::unnamed ||
        pointer.type->element.space == AddressSpace::constant) {
        throw Error(where, "'" + function + "' takes a pointer to global or local memory");
    }
    const QualifiedType& target = pointer.type->element;
    const std::string refused = fmt::format("'{}' takes no {}", function, quoted(pointer.type));
    if (!built_in.feature.empty()) {
        if (!target.is_atomic) {
            tolerate(where, refused, "give the object an atomic type");
        }
        if (is_floating(target->scalar) && function.starts_with("atomic_fetch")) {
            note_feature(where, "cl_ext_float_atomics");
        }
        return;
    }
    const bool is_extension = function.starts_with("atom_");
    if (target.is_atomic || target.space == AddressSpace::generic) {
        tolerate(where, refused, "use atomic_fetch_add and its relatives");
    } else if (is_extension ? is_floating(target->scalar) : size_of(target->scalar) == 8) {
        tolerate(where, fmt::format("'{}' takes no '{}'", function, name_of(target->scalar)),
                 fmt::format("use {}{}", is_extension ? "atomic" : "atom",
                             function.substr(function.find('_'))));
    }
}

void Typing::check_built_in_pointers(const BuiltIn& built_in, Location where,
                                     const Nodes& arguments) {
    const auto space_of = [&](std::size_t index) {
        return arguments[index]->type->is(Type::Kind::pointer)
                   ? arguments[index]->type->element.space
                   : AddressSpace::unnamed;
    };
    const std::string& function = built_in.name;
    if (function.starts_with("atom") && function != "atomic_work_item_fence") {
        check_atomic_pointer(built_in, where, *arguments[0]);
    } else if (function.starts_with("async_")) {
        if (std::minmax({space_of(0), space_of(1)}) !=
            std::pair(AddressSpace::global, AddressSpace::local)) {
            tolerate(where, "this copy is not between global and local memory", "write a loop");
        }
    } else if (function == "prefetch" && space_of(0) != AddressSpace::global) {
        tolerate(where, "this prefetch is not of global memory", "leave it out");
    }
}

void Typing::tolerate(Location where, const std::string& problem, const std::string& advice) {
    unit_.warnings.emplace_back(
        where, fmt::format("{}, and other drivers refuse that; {}", problem, advice));
}

} // namespace clc
