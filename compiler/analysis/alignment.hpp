// Finds the objects that may be misaligned, since a GPU faults on a plain load or store of one:
//
//     struct __attribute__((packed)) S { char c; int i; };      s.i has an alignment of 1, not 4
#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// The alignment that an object's address is sure to have. It is less than its type's own inside a
/// packed struct, and behind a pointer to a typedef whose `aligned` lowers it.
std::size_t alignment_at(const Expression& object);

/// Whether `alignment_at` is less than the type's own alignment.
bool is_misaligned(const Expression& object);

} // namespace clc
