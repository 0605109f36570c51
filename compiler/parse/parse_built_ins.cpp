// Reads the built-ins of Clang's that are no functions: they take a type, give a constant, or only
// hint. Each becomes plain nodes, so nothing after the parser knows of them:
//
//     __builtin_expect(x > 0, 1)      becomes      (long)(x > 0)
#include "compiler/analysis/constants.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/parse/parser.hpp"
#include "compiler/preprocess/keywords.hpp"

#include <bit>
#include <limits>

namespace clc {
namespace {

/// These and the next take a name without its `__builtin_`.
bool takes_types(std::string_view name) {
    return is_one_of(name, {"astype", "convertvector", "types_compatible_p"});
}

/// How many arguments a built-in takes at least, if it takes only values.
std::optional<std::size_t> least_arguments(std::string_view name) {
    static const std::map<std::string_view, std::size_t> counts{{"unreachable", 0},
                                                                {"assume", 1},
                                                                {"prefetch", 1},
                                                                {"unpredictable", 1},
                                                                {"constant_p", 1},
                                                                {"nontemporal_load", 1},
                                                                {"expect", 2},
                                                                {"assume_aligned", 2},
                                                                {"nontemporal_store", 2},
                                                                {"choose_expr", 3},
                                                                {"expect_with_probability", 3}};
    const auto found = counts.find(name);
    return found != counts.end() ? std::optional(found->second) : std::nullopt;
}

/// The type of what `inf`, `huge_val` or `nan` gives, with the suffix that it has.
std::optional<Scalar> type_of_special_value(std::string_view name) {
    for (const std::string_view start : {"inf", "huge_val", "nan"}) {
        if (name.starts_with(start) && is_one_of(name.substr(start.size()), {"", "f"})) {
            return name == start ? Scalar::float64 : Scalar::float32;
        }
    }
    return std::nullopt;
}

} // namespace

Node Parser::special_built_in(const Token& name) {
    const Location where = name.location;
    std::string_view kind = name.text;
    if (kind == "_Generic") {
        return generic_selection(where);
    }
    if (!base::take_prefix(kind, "__builtin_")) {
        return nullptr;
    }
    if (const std::optional<Scalar> scalar = type_of_special_value(kind)) {
        arguments();
        using Limits = std::numeric_limits<double>;
        const double value = kind.starts_with("nan") ? Limits::quiet_NaN() : Limits::infinity();
        return typing_.add(literal_of({.floating = value}, types_.number(*scalar), where));
    }
    if (kind == "offsetof" || kind == "shufflevector") {
        return kind == "offsetof" ? offset_of(where) : shuffled_vector(where);
    }
    if (takes_types(kind)) {
        return on_types(name, kind);
    }
    return least_arguments(kind) ? on_values(name, kind) : nullptr;
}

Node Parser::on_values(const Token& name, std::string_view kind) {
    const Location where = name.location;
    const Nodes given = arguments();
    if (given.size() < least_arguments(kind)) {
        throw Error(where, "'" + name.text + "' has too few arguments");
    }
    const QualifiedType nothing{types_.built_in("void")};
    if (kind == "unreachable" || kind == "assume") {
        return typing_.cast(where, typing_.integer(where, Scalar::int32, 0), nothing);
    }
    if (kind == "prefetch") {
        return typing_.cast(where, given[0], nothing);
    }
    if (kind == "constant_p") {
        return typing_.integer(where, Scalar::int32, constant_of(*given[0]) ? 1 : 0);
    }
    if (kind == "choose_expr") {
        const std::optional<std::uint64_t> test = integer_constant(*given[0]);
        if (!test) {
            throw Error(where, "the first argument must be an integer constant");
        }
        return given[*test != 0 ? 1 : 2];
    }
    if (kind == "nontemporal_load") {
        return typing_.prefix(where, "*", given[0]);
    }
    if (kind == "nontemporal_store") {
        return typing_.assignment(where, "=", typing_.prefix(where, "*", given[1]), given[0]);
    }
    if (kind == "assume_aligned") {
        QualifiedType target = typing_.prefix(where, "*", given[0])->type;
        target = {.type = nothing.type, .space = innermost(target).space};
        return typing_.cast(where, given[0], {types_.pointer_to(target)});
    }
    return typing_.cast(where, given[0], {types_.number(Scalar::int64)});
}

Node Parser::on_types(const Token& name, std::string_view kind) {
    const Location where = name.location;
    tokens_.expect("(");
    const bool compares = kind == "types_compatible_p";
    const Node value = compares ? nullptr : typing_.value_of(assignment());
    const QualifiedType first = compares ? type_name() : value->type;
    tokens_.expect(",");
    const QualifiedType type = type_name();
    tokens_.expect(")");
    if (compares) {
        return typing_.integer(where, Scalar::int32,
                               is_compatible(*first.type, *type.type) ? 1 : 0);
    }
    if (kind == "astype") {
        return typing_.reinterpret(where, value, type.type);
    }
    if (!first->is_vector() || !type->is_vector() || first->width != type->width) {
        throw Error(where, "can't convert " + quoted(first) + " to " + quoted(type));
    }
    return with_value(value, [&](Node vector) {
        Nodes lanes;
        for (unsigned lane = 0; lane < type->width; ++lane) {
            lanes.push_back(
                typing_.index(where, vector, typing_.integer(where, Scalar::int32, lane)));
        }
        return typing_.vector(where, type.type, lanes);
    });
}

/// Reads `(value, int: a, default: b)`.
Node Parser::generic_selection(Location where) {
    tokens_.expect("(");
    const QualifiedType type = typing_.value_of(assignment())->type;
    Node chosen = nullptr;
    Node otherwise = nullptr;
    while (tokens_.accept(",")) {
        const bool is_default = tokens_.accept("default");
        const bool fits = !is_default && is_same(*type_name().type, *type.type);
        tokens_.expect(":");
        const Node value = assignment();
        otherwise = is_default ? value : otherwise;
        chosen = fits ? value : chosen;
    }
    tokens_.expect(")");
    if (chosen == nullptr && otherwise == nullptr) {
        throw Error(where, "'_Generic' has no case for " + quoted({type.type}));
    }
    return chosen != nullptr ? chosen : otherwise;
}

/// Reads `(type, a.b[2])`, as the address of that part in an object at 0.
Node Parser::offset_of(Location where) {
    tokens_.expect("(");
    const QualifiedType pointer{types_.pointer_to(type_name())};
    tokens_.expect(",");
    const Node whole = typing_.prefix(
        where, "*", typing_.cast(where, typing_.integer(where, Scalar::int32, 0), pointer));
    const Node part = postfix(typing_.member(identifier("a member"), whole));
    tokens_.expect(")");
    const Node offset =
        typing_.cast(where, typing_.prefix(where, "&", part), {types_.number(Scalar::uint64)});
    const std::optional<std::uint64_t> known = integer_constant(*offset);
    return known ? typing_.integer(where, Scalar::uint64, *known) : offset;
}

/// Reads `(a, b, 0, 5, ...)`, whose numbers count through the lanes of both vectors.
Node Parser::shuffled_vector(Location where) {
    const Nodes given = arguments();
    const bool has_vectors = given.size() >= 4 && given[0]->type->is_vector() &&
                             given[0]->type.type == given[1]->type.type;
    if (!has_vectors ||
        std::bit_ceil(given.size() - 2) * size_of(given[0]->type->scalar) > max_vector_size) {
        throw Error(where, "'__builtin_shufflevector' takes two vectors of one type, and a number "
                           "for each lane of its result");
    }
    const std::uint64_t width = given[0]->type->width;
    const auto pick = [&](Node first, Node second) {
        Nodes lanes;
        for (const Node index : std::span(given.data(), given.size()).subspan(2)) {
            // -1 leaves a lane open.
            std::uint64_t lane = integer_constant(*index).value_or(2 * width);
            lane = lane == ~std::uint64_t{0} ? 0 : lane;
            if (lane >= 2 * width) {
                throw Error(index->location, "this is no constant number of a lane");
            }
            lanes.push_back(typing_.index(where, lane < width ? first : second,
                                          typing_.integer(where, Scalar::int32, lane % width)));
        }
        return typing_.vector(
            where, types_.number(first->type->scalar, static_cast<unsigned>(lanes.size())), lanes);
    };
    return with_value(given[0], [&](Node first) {
        return with_value(given[1], [&](Node second) { return pick(first, second); });
    });
}

bool has_built_in(const std::string& name) {
    std::string_view kind = name;
    Types scratch;
    return base::take_prefix(kind, "__builtin_") &&
           (takes_types(kind) || least_arguments(kind) || type_of_special_value(kind) ||
            is_one_of(kind, {"offsetof", "shufflevector"}) ||
            !find_built_in(name, scratch).overloads.empty());
}

} // namespace clc
