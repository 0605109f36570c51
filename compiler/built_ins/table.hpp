// The one table of OpenCL C's built-in functions. For each it gives the overloads, what it can
// observe of a launch, and the file of compiler/device that has its code. To add one, add a row:
//
//     {"math/min_max.cuh", nothing, CallForm::overloaded, {each("max min", "T T T", numbers)}}
//
// The tests then compare its overloads with clang's, and compile a call of it.
#pragma once

#include "compiler/built_ins/built_ins.hpp"

namespace clc {

/// Functions that share a generic signature. They get an overload for each type T that `scalars`
/// and `widths` combine to. Spaces separate the words of each list:
///
///     {"dot distance", "S T T", "float", "2 4"}      float dot(float2, float2), and three more
///
/// In a signature the result comes first. `S` is the type of T's lanes. `intN`, `signedT`,
/// `unsignedT`, `floatT` and `wideT` have as many lanes as T, and `testT` is what a comparison of
/// two Ts gives. `T*` and `const-T*` are pointers. Any other word is a type's own name.
struct Row {
    /// Makes the overloads of a family; see families.hpp. `names` then has its prefixes. It may
    /// change `built_in`, for instance to record the rounding mode.
    using Family = std::vector<Overload> (*)(std::string_view suffix, BuiltIn& built_in,
                                             Types& types);

    std::string_view names;
    std::string_view signature{};
    std::string_view scalars = "int";
    std::string_view widths = "1";
    /// See BuiltIn.
    bool lanewise = false;
    Family family = nullptr;
};

/// Rows that share a device file, a Usage and a CallForm.
struct Topic {
    std::string_view device_file;
    Usage observes;
    CallForm form;
    std::vector<Row> rows;
    /// Empty for the core of OpenCL C 1.2. Else an extension, a feature macro of OpenCL C 3.0,
    /// "CL2.0" for the core of that, or "clang". A program's own function hides such a built-in.
    std::string_view feature{};
};

const std::vector<Topic>& built_in_table();

} // namespace clc
