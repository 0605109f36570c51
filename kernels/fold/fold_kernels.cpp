#include "fold/fold_kernels.hpp"

#include "building_blocks/library_program.hpp"

#include <algorithm>

namespace kiln::algorithms::detail {
namespace {

bool is_spelled_as(std::string expression, std::initializer_list<std::string_view> spellings) {
    std::erase(expression, ' ');
    return std::ranges::count(spellings, expression) != 0;
}

/// The macros that an Operation may use, on values of `kind`.
Defines operation_macros(TypeKind kind) {
    if (kind >= TypeKind::float32) {
        return {{"MIN", "fmin"},
                {"MAX", "fmax"},
                {"LOWEST", "((T)-INFINITY)"},
                {"HIGHEST", "((T)INFINITY)"}};
    }
    constexpr std::array limits{"CHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"};
    const std::string limit =
        limits.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(TypeKind::int8));
    const std::string cast = std::string("(T)(") + to_string(kind) + ')';
    return {{"MIN", "min"},
            {"MAX", "max"},
            {"LOWEST", '(' + cast + (limit.front() == 'U' ? "0" : limit + "_MIN") + ')'},
            {"HIGHEST", '(' + cast + limit + "_MAX)"}};
}

/// The expression that fold.cl pads its input with, which must leave every value unchanged. That is
/// usually the operation's identity. The floating minimum, maximum and sum need another, since
/// fmin(INFINITY, NAN) is not NAN, and 0.0 + -0.0 is not -0.0.
std::string padding_of(const Operation& operation, TypeKind kind) {
    const std::string& expression = operation.expression;
    const std::string& identity = operation.identity;
    if (kind < TypeKind::float32) {
        return identity;
    }
    const bool is_minimum =
        is_spelled_as(expression, {"MIN(a,b)", "MIN(b,a)", "fmin(a,b)", "fmin(b,a)"}) &&
        is_spelled_as(identity, {"HIGHEST", "INFINITY"});
    const bool is_maximum =
        is_spelled_as(expression, {"MAX(a,b)", "MAX(b,a)", "fmax(a,b)", "fmax(b,a)"}) &&
        is_spelled_as(identity, {"LOWEST", "-INFINITY"});
    if (is_minimum || is_maximum) {
        return "(T)NAN";
    }
    const bool is_sum = is_spelled_as(expression, {"a+b", "b+a"}) && is_spelled_as(identity, {"0"});
    return is_sum ? "(T)-0.0f" : identity;
}

} // namespace

FoldKernels build_fold(const Device& device, const FoldLayout& layout, Type input, Type accumulator,
                       const Operation& operation) {
    Defines defines = operation_macros(accumulator.kind);
    defines.insert({{"ELEMENT", type_name(device, accumulator)},
                    {"START", type_name(device, start_type(accumulator))},
                    {"KILN_WARP_SIZE", number(layout.lanes)},
                    {"PACK", number(layout.pack)},
                    {"ROWS", number(layout.rows)},
                    {"GROUP", number(layout.group)},
                    {"ONE_PASS", layout.scans_in_one_pass},
                    {"COMMUTES", operation.commutes}});
    if (input != accumulator) {
        const std::size_t word = std::min<std::size_t>(layout.pack * input.size, 16);
        defines.insert({{"NARROW_INPUT", type_name(device, input)},
                        {"NARROW_WORD", type_name(device, word_of(word))}});
    }
    const std::string padding = padding_of(operation, accumulator.kind);
    if (padding != operation.identity) {
        defines.insert({"PADDING", padding});
    }
    const Program program =
        build_library(device, "fold.cl", defines,
                      {{"operation", operation.expression}, {"identity", operation.identity}});
    return {input, program.kernel("totals"), program.kernel("exclusive_scan"),
            program.kernel("inclusive_scan")};
}

} // namespace kiln::algorithms::detail
