// The one table of OpenCL C's built-in functions. For each it gives the overloads, what it can
// observe of a launch, and the file of compiler/device that has its code. To add one, add a row:
//
//     {"math/min_max.cuh", nothing, CallForm::overloaded, {each("max min", "T T T", numbers)}}
//
// A test then holds its overloads against clang's, and compiles a call of it.
#pragma once

#include "compiler/built_ins/built_ins.hpp"

namespace clc {

/// Functions that share a signature, for each of some scalar types and widths. Blanks separate the
/// words of each list.
///
/// In a signature the result comes first. `T` is the scalar or vector, and `S` its scalar. `intN`,
/// `signedT`, `unsignedT`, `floatT` and `wideT` have as many lanes as T, and `testT` is what a
/// comparison of two Ts gives. Any other word is a type's own name.
struct Row {
    /// Makes the overloads where no signature could say them. It is given what follows the row's
    /// name in a function's: for "convert_" that may be "int4_sat". It may change `built_in`.
    using Family = std::vector<Overload> (*)(std::string_view suffix, BuiltIn& built_in,
                                             Types& types);

    std::string_view names;
    std::string_view signature{};
    std::string_view scalars = "int";
    std::string_view widths = "1";
    bool lanewise = false;
    Family family = nullptr;
};

/// Rows that agree on all but their overloads. No member has a default, so none can be forgotten.
struct Topic {
    std::string_view device_file;
    Usage observes;
    CallForm form;
    std::vector<Row> rows;
};

const std::vector<Topic>& built_in_table();

} // namespace clc
