#include "compiler/built_ins/built_ins.hpp"

#include <limits>

namespace clc {
namespace {

/// The orders and scopes have clang's numbers.
const std::map<std::string_view, std::int64_t> named_integers{{"memory_order_relaxed", 0},
                                                              {"memory_order_acquire", 2},
                                                              {"memory_order_release", 3},
                                                              {"memory_order_acq_rel", 4},
                                                              {"memory_order_seq_cst", 5},
                                                              {"memory_scope_work_item", 0},
                                                              {"memory_scope_work_group", 1},
                                                              {"memory_scope_device", 2},
                                                              {"memory_scope_all_svm_devices", 3},
                                                              {"memory_scope_all_devices", 3},
                                                              {"memory_scope_sub_group", 4},
                                                              {"HALF_DIG", 3},
                                                              {"HALF_MANT_DIG", 11},
                                                              {"HALF_MAX_10_EXP", 4},
                                                              {"HALF_MAX_EXP", 16},
                                                              {"HALF_MIN_10_EXP", -4},
                                                              {"HALF_MIN_EXP", -13},
                                                              {"HALF_RADIX", 2}};

const std::map<std::string_view, double> named_halves{
    {"HALF_MAX", 0x1.ffcp15},  {"HALF_MIN", 0x1p-14},       {"HALF_EPSILON", 0x1p-10},
    {"M_E_H", 0x1.5cp1},       {"M_LOG2E_H", 0x1.714p0},    {"M_LOG10E_H", 0x1.bccp-2},
    {"M_LN2_H", 0x1.63p-1},    {"M_LN10_H", 0x1.26cp1},     {"M_PI_H", 0x1.92p1},
    {"M_PI_2_H", 0x1.92p0},    {"M_PI_4_H", 0x1.92p-1},     {"M_1_PI_H", 0x1.46p-2},
    {"M_2_PI_H", 0x1.46p-1},   {"M_2_SQRTPI_H", 0x1.20cp0}, {"M_SQRT2_H", 0x1.6ap0},
    {"M_SQRT1_2_H", 0x1.6ap-1}};

} // namespace

std::optional<Expression> find_named_constant(std::string_view name, const Types& types) {
    const auto literal = [&](Expression::Kind kind, Scalar scalar) {
        return Expression{kind, {types.number(scalar)}, {}};
    };
    std::optional<Expression> result;
    if (const auto integer = named_integers.find(name); integer != named_integers.end()) {
        result = literal(Expression::Kind::integer, Scalar::int32);
        result->integer = static_cast<std::uint64_t>(integer->second);
    } else if (const auto half = named_halves.find(name); half != named_halves.end()) {
        result = literal(Expression::Kind::floating, Scalar::float16);
        result->floating = half->second;
    } else if (name == "true" || name == "false") {
        result = literal(Expression::Kind::integer, Scalar::boolean);
        result->integer = name == "true" ? 1 : 0;
    } else if (name == "__kiln_nan") {
        // What the macro NAN expands to, since no literal spells it.
        result = literal(Expression::Kind::floating, Scalar::float32);
        result->floating = std::numeric_limits<double>::quiet_NaN();
    }
    return result;
}

} // namespace clc
