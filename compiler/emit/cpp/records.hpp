// Defines structs and unions in C++ with the layout that OpenCL C gives them.
#pragma once

#include "compiler/emit/cpp/names.hpp"

namespace clc::cpp {

/// Defines a struct or union with OpenCL's layout, and has the compiler assert that.
std::string define_record(const Record& record, CppNames& names, Target target);

/// Whether C++ would lay it out differently, so that it is defined as packed, with explicit padding
/// fields. Its initialisers must then name their fields.
bool is_laid_out_by_hand(const Record& record);

/// Whether to assign it with the function of compiler/device/cuda/assign.cuh.
bool is_assigned_by_words(const Type& type, Target target);

/// Whether a field takes no room. C++ has no such fields, so they are reached by their offset.
inline bool is_empty(const Field& field) { return size_of(field.type).value_or(0) == 0; }

/// `alignas(N) ` for the larger of `requested` and the type's alignment, or nothing if C++ aligns
/// the type that far anyway.
std::string alignment_prefix(const QualifiedType& type, std::size_t requested);

} // namespace clc::cpp
