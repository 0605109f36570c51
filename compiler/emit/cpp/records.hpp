#pragma once

#include "compiler/emit/cpp/names.hpp"

namespace clc::cpp {

/// Defines a struct or union with OpenCL's layout, and has the compiler assert that.
std::string define_record(const Record& record, CppNames& names);

/// Whether its definition has other fields than the source's, so that values must name theirs.
bool is_laid_out_by_hand(const Record& record);

/// Whether a field takes no room. C++ has no such fields, so they are reached by their offset.
inline bool is_empty(const Field& field) { return size_of(field.type).value_or(0) == 0; }

/// `alignas(N) `, or nothing if that is no more than `type` has in C++.
std::string alignment_prefix(const QualifiedType& type, std::size_t requested);

} // namespace clc::cpp
