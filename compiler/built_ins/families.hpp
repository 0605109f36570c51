// A "family" is a set of built-ins whose names spell a type, a width or a rounding mode, such as
// convert_int4_sat. Each function here is a Row::Family: it makes the overloads for the `suffix`
// that follows the family's prefix, and none if OpenCL C has no such name.
#pragma once

#include "compiler/built_ins/built_ins.hpp"

namespace clc {

/// After "convert_", such as "int4_sat_rte".
std::vector<Overload> conversions(std::string_view suffix, BuiltIn& built_in, Types& types);
/// After "as_", such as "float4".
std::vector<Overload> reinterpretations(std::string_view suffix, BuiltIn& built_in, Types& types);
/// After "shuffle": nothing, or "2".
std::vector<Overload> shuffles(std::string_view suffix, BuiltIn& built_in, Types& types);
/// After "vload" or "vstore": the width.
std::vector<Overload> loads(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> stores(std::string_view suffix, BuiltIn& built_in, Types& types);
/// After "vload_half" or "vstore_half" and their aligned forms, such as "4" or "4_rtz".
std::vector<Overload> half_loads(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> half_stores(std::string_view suffix, BuiltIn& built_in, Types& types);
/// `__builtin_add_overflow` and its relatives, which take any three integer types, and no suffix.
std::vector<Overload> checked_operations(std::string_view suffix, BuiltIn& built_in, Types& types);

} // namespace clc
