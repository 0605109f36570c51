// The numbers that stand for types in C. Those below 65536 are the constants and the KILN_VECTORs.
// Any other type gets the next free number when it is first seen, and keeps it.
#pragma once

#include <kiln/c/types.h>
#include <kiln/dynamic/data_type.hpp>

#include <string_view>

namespace kiln::c {

/// The type with that number, valid until the process ends. It takes no lock. Throws Failure, which
/// names the `parameter`, if there is none.
const dynamic::DataType& type_of(kiln_type number, std::string_view parameter);

/// The number of a type.
kiln_type number_of(const dynamic::DataType& type);

/// The same for the type of a parameter or a variable; KILN_BYTES if it has no size.
kiln_type number_of_element(Type element);

} // namespace kiln::c
