// Structs as JSON. Arrays and vectors are lists, and an enum is an enumerator's name or a number.
// JSON has no infinities, so those are the strings "inf", "-inf" and "nan":
//
//     {"place": [1.0, 2.5, "inf"], "side": "LEFT", "body": {"id": 7}}
#pragma once

#include "cli/values/array.hpp"

namespace kiln::cli {

/// Reads one struct, or a list of them, with zeros for padding. Throws UsageError, which names the
/// field that is wrong.
Array parse_structs(std::string_view text, const LayoutPtr& record);

/// A list on one line, which reads back exactly.
std::string format_structs(const Array& array);

} // namespace kiln::cli
