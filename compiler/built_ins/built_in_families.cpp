#include "compiler/built_ins/built_ins.hpp"
#include "compiler/preprocess/words.hpp"

namespace clc {
namespace {

constexpr std::array lane_scalars{Scalar::int8,    Scalar::uint8,  Scalar::int16, Scalar::uint16,
                                  Scalar::int32,   Scalar::uint32, Scalar::int64, Scalar::uint64,
                                  Scalar::float32, Scalar::float64};

Rounding take_rounding(std::string_view& name) {
    constexpr std::array<std::pair<std::string_view, Rounding>, 4> suffixes{
        {{"_rte", Rounding::nearest},
         {"_rtz", Rounding::zero},
         {"_rtp", Rounding::up},
         {"_rtn", Rounding::down}}};
    for (const auto& [suffix, rounding] : suffixes) {
        if (take_suffix(name, suffix)) {
            return rounding;
        }
    }
    return Rounding::unnamed;
}

std::vector<Overload> conversions(std::string_view name, const Types& types) {
    const Rounding rounding = take_rounding(name);
    const bool saturates = take_suffix(name, "_sat");
    const Type* const result = types.built_in(name);
    if (result == nullptr || !result->is(Type::Kind::number) || result->scalar == Scalar::boolean ||
        (saturates && !result->is_integer())) {
        return {};
    }
    std::vector<Overload> overloads;
    overloads.reserve(lane_scalars.size());
    for (const Scalar scalar : lane_scalars) {
        overloads.push_back({result,
                             {{types.number(scalar, result->width)}},
                             saturates ? "convert_sat" : "convert",
                             rounding});
    }
    return overloads;
}

std::vector<Overload> reinterpretations(std::string_view name, const Types& types) {
    const Type* const result = types.built_in(name);
    if (result == nullptr || !result->is(Type::Kind::number)) {
        return {};
    }
    std::vector<Overload> overloads;
    if (size_of(QualifiedType{result}) == size_of(Scalar::boolean)) {
        overloads.push_back({result, {{types.number(Scalar::boolean)}}, "as"});
    }
    for (const Scalar scalar : lane_scalars) {
        for (const unsigned width : {1U, 2U, 3U, 4U, 8U, 16U}) {
            const QualifiedType from{types.number(scalar, width)};
            if (size_of(from) == size_of(QualifiedType{result})) {
                overloads.push_back({result, {from}, "as"});
            }
        }
    }
    return overloads;
}

/// Takes what follows "vload" or "vstore".
std::vector<Overload> loads_or_stores(std::string_view name, bool is_load, Types& types) {
    const bool is_aligned = take_prefix(name, "a_half");
    const bool of_halves = is_aligned || take_prefix(name, "_half");
    const Rounding rounding = of_halves && !is_load ? take_rounding(name) : Rounding::unnamed;
    const Type* const shape = types.built_in("float" + std::string(name));
    if (shape == nullptr || (shape->is_scalar() && !of_halves)) {
        return {};
    }
    std::string_view family = is_load ? "vload" : "vstore";
    if (is_aligned) {
        family = is_load ? "vloada_half" : "vstorea_half";
    } else if (of_halves) {
        family = is_load ? "vload_half" : "vstore_half";
    }

    std::vector<Overload> overloads;
    const QualifiedType offset{types.number(Scalar::uint64)};
    for (const Scalar scalar : lane_scalars) {
        if (of_halves && (is_load ? scalar != Scalar::float32 : !is_floating(scalar))) {
            continue;
        }
        const Type* const value = types.number(scalar, shape->width);
        const QualifiedType pointer{types.pointer_to(
            {.type = types.number(of_halves ? Scalar::float16 : scalar), .is_const = is_load})};
        if (is_load) {
            overloads.push_back({value, {offset, pointer}, family});
        } else {
            overloads.push_back(
                {types.built_in("void"), {{value}, offset, pointer}, family, rounding});
        }
    }
    return overloads;
}

} // namespace

std::vector<Overload> built_in_family_overloads(std::string_view name, Types& types) {
    if (take_prefix(name, "convert_")) {
        return conversions(name, types);
    }
    if (take_prefix(name, "as_")) {
        return reinterpretations(name, types);
    }
    const bool is_load = take_prefix(name, "vload");
    return is_load || take_prefix(name, "vstore") ? loads_or_stores(name, is_load, types)
                                                  : std::vector<Overload>();
}

} // namespace clc
