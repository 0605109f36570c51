// The built-ins that have a type, a width or a rounding in their name, such as convert_int4_sat.
// Each function here is a Row::Family, and gives nothing for a suffix that OpenCL C doesn't have.
#pragma once

#include "compiler/built_ins/built_ins.hpp"

namespace clc {

std::vector<Overload> conversions(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> reinterpretations(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> shuffles(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> loads(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> stores(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> half_loads(std::string_view suffix, BuiltIn& built_in, Types& types);
std::vector<Overload> half_stores(std::string_view suffix, BuiltIn& built_in, Types& types);

} // namespace clc
