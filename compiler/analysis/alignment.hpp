#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// The alignment that an object's address is sure to have. It is less than its type's own inside a
/// packed struct, and behind a pointer to a typedef whose `aligned` lowers it.
std::size_t alignment_at(const Expression& object);

/// Whether that is less than its type's own, so that a plain load or store could fault.
bool is_misaligned(const Expression& object);

} // namespace clc
