#pragma once

#include "cli/values/array.hpp"

namespace kiln::cli {

/// The structs of `array` in the layout of `record`, with their fields matched by name. Each must
/// have the same type and shape in both. Throws UsageError, which names the field that doesn't.
Array convert_structs(const Array& array, const LayoutPtr& record);

} // namespace kiln::cli
