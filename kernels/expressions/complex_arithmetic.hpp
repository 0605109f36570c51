// OpenCL C has no complex numbers, so their operators become calls of complex_numbers.h. With a
// complex z and a real r:
//
//     r * z + 1     becomes     kiln_add(kiln_scale(z, r), kiln_complex(1, 0))
//
// There a complex number is a struct. So whatever this doesn't understand is left as it is, and
// fails to compile rather than being computed lane by lane.
#pragma once

#include <kiln/algorithms/element.hpp>

#include <string>
#include <vector>

namespace kiln::algorithms::detail {

/// Rewrites an expression whose complex variables have those `names`. A real value is made complex
/// if `result` is. Throws ArgumentError if it is nested too deeply.
std::string with_complex_arithmetic(std::string_view expression,
                                    const std::vector<std::string>& names,
                                    const ElementType& result);

} // namespace kiln::algorithms::detail
