#include "compiler/built_ins/families.hpp"

#include "base/text/words.hpp"

namespace clc {
namespace {

constexpr std::array lane_scalars{Scalar::int8,    Scalar::uint8,   Scalar::int16,  Scalar::uint16,
                                  Scalar::int32,   Scalar::uint32,  Scalar::int64,  Scalar::uint64,
                                  Scalar::float16, Scalar::float32, Scalar::float64};

Rounding take_rounding(std::string_view& name) {
    constexpr std::array<std::pair<std::string_view, Rounding>, 4> suffixes{
        {{"_rte", Rounding::nearest},
         {"_rtz", Rounding::zero},
         {"_rtp", Rounding::up},
         {"_rtn", Rounding::down}}};
    for (const auto& [suffix, rounding] : suffixes) {
        if (base::take_suffix(name, suffix)) {
            return rounding;
        }
    }
    return Rounding::unnamed;
}

/// The vector width that a name's digits spell: 1 if there are none, and 0 if they are no width.
unsigned width_named(std::string_view digits, const Types& types) {
    const Type* const type = types.built_in("float" + std::string(digits));
    return type != nullptr ? type->width : 0;
}

/// `value vload(size_t offset, const stored* from)`
Overload load_of(const Type* value, Scalar stored, Types& types) {
    const Type* const from = types.pointer_to({.type = types.number(stored), .is_const = true});
    return {value, {{types.number(Scalar::uint64)}, {from}}};
}

/// `void vstore(value, size_t offset, stored* to)`
Overload store_of(const Type* value, Scalar stored, Types& types) {
    const Type* const to = types.pointer_to({types.number(stored)});
    return {types.built_in("void"), {{value}, {types.number(Scalar::uint64)}, {to}}};
}

/// The overloads of a name such as vload4, one for each type of lane. `make` is `load_of` or
/// `store_of`.
std::vector<Overload> for_each_lane_type(std::string_view digits, Types& types,
                                         decltype(&load_of) make) {
    std::vector<Overload> overloads;
    if (const unsigned width = width_named(digits, types); width > 1) {
        for (const Scalar scalar : lane_scalars) {
            overloads.push_back(make(types.number(scalar, width), scalar, types));
        }
    }
    return overloads;
}

} // namespace

std::vector<Overload> conversions(std::string_view suffix, BuiltIn& built_in, Types& types) {
    built_in.rounding = take_rounding(suffix);
    const bool saturates = base::take_suffix(suffix, "_sat");
    built_in.function = saturates ? "convert_sat" : "convert";
    const Type* const result = types.built_in(suffix);
    if (result == nullptr || !result->is(Type::Kind::number) || result->scalar == Scalar::boolean ||
        (saturates && !result->is_integer())) {
        return {};
    }
    std::vector<Overload> overloads;
    overloads.reserve(lane_scalars.size());
    for (const Scalar scalar : lane_scalars) {
        overloads.push_back({result, {{types.number(scalar, result->width)}}});
    }
    return overloads;
}

std::vector<Overload> reinterpretations(std::string_view suffix, BuiltIn& built_in, Types& types) {
    built_in.function = "as";
    const Type* const result = types.built_in(suffix);
    if (result == nullptr || !result->is(Type::Kind::number)) {
        return {};
    }
    std::vector<Overload> overloads;
    const auto add_if_same_size = [&](const QualifiedType& from) {
        if (size_of(from) == size_of(QualifiedType{result})) {
            overloads.push_back({.result = result, .parameters = {from}, .converts = false});
        }
    };
    add_if_same_size({types.number(Scalar::boolean)});
    for (const Scalar scalar : lane_scalars) {
        for (const unsigned width : {1U, 2U, 3U, 4U, 8U, 16U}) {
            add_if_same_size({types.number(scalar, width)});
        }
    }
    return overloads;
}

std::vector<Overload> shuffles(std::string_view suffix, BuiltIn& built_in, Types& types) {
    if (!suffix.empty() && suffix != "2") {
        return {};
    }
    built_in.function = suffix.empty() ? "shuffle" : "shuffle2";
    std::vector<Overload> overloads;
    for (const Scalar scalar : lane_scalars) {
        const Scalar mask = integer_of_size(size_of(scalar), /*is_signed=*/false);
        for (const unsigned inputs : {2U, 4U, 8U, 16U}) {
            for (const unsigned outputs : {2U, 4U, 8U, 16U}) {
                std::vector<QualifiedType> parameters(suffix.empty() ? 1 : 2,
                                                      {types.number(scalar, inputs)});
                parameters.push_back({types.number(mask, outputs)});
                overloads.push_back({types.number(scalar, outputs), std::move(parameters)});
            }
        }
    }
    return overloads;
}

std::vector<Overload> loads(std::string_view suffix, BuiltIn& /*built_in*/, Types& types) {
    return for_each_lane_type(suffix, types, load_of);
}

std::vector<Overload> stores(std::string_view suffix, BuiltIn& /*built_in*/, Types& types) {
    return for_each_lane_type(suffix, types, store_of);
}

std::vector<Overload> half_loads(std::string_view suffix, BuiltIn& /*built_in*/, Types& types) {
    const unsigned width = width_named(suffix, types);
    if (width == 0) {
        return {};
    }
    return {load_of(types.number(Scalar::float32, width), Scalar::float16, types)};
}

std::vector<Overload> half_stores(std::string_view suffix, BuiltIn& built_in, Types& types) {
    built_in.rounding = take_rounding(suffix);
    const unsigned width = width_named(suffix, types);
    if (width == 0) {
        return {};
    }
    return {store_of(types.number(Scalar::float32, width), Scalar::float16, types),
            store_of(types.number(Scalar::float64, width), Scalar::float16, types)};
}

std::vector<Overload> checked_operations(std::string_view suffix, BuiltIn& /*built_in*/,
                                         Types& types) {
    std::vector<Overload> overloads;
    const std::span integers = std::span(lane_scalars).first(suffix.empty() ? 8 : 0);
    for (const Scalar first : integers) {
        for (const Scalar second : integers) {
            for (const Scalar result : integers) {
                overloads.push_back({types.number(Scalar::boolean),
                                     {{types.number(first)},
                                      {types.number(second)},
                                      {types.pointer_to({types.number(result)})}}});
            }
        }
    }
    return overloads;
}

} // namespace clc
