// The VALUE for a parameter that is a struct, or points to some.
#pragma once

#include "cli/values/array.hpp"

#include <functional>

namespace kiln::cli {

/// Finds the struct's layout, which takes time. Throws UsageError if that can't be done.
using LayoutSource = std::function<LayoutPtr()>;

/// Takes JSON, "@FILE.json" or "@FILE.npy", and gives the device's bytes. Plain bytes from a file
/// stay plain. Throws UsageError.
Array read_structs(std::string_view text, const LayoutSource& layout);

/// Says that the bytes of `array` are values of `type`. Those of CUDA's vectors that count as
/// structs, such as float3, become plain numbers, as other vectors are.
void set_layout(Array& array, const LayoutPtr& type);

} // namespace kiln::cli
