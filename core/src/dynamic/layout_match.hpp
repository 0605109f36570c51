// Decides whether a kernel would read an application's data as the application means it.
//
// Two structs match field by field: by name, offset and type. Other types match if they are the
// same numbers in a row, however those are grouped. So a float2, a complex float, a float[2] and a
// struct of two floats all match each other.
#pragma once

#include <kiln/dynamic/data_type.hpp>

namespace kiln::detail {

/// Empty if they match, and else the first difference, such as "field 'mass' is at byte 16 in the
/// kernel, but at 12".
std::string layout_difference(const dynamic::DataType& wanted, const dynamic::DataType& given);

} // namespace kiln::detail
