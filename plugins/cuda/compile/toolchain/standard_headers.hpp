#pragma once

#include <map>
#include <string>

namespace kiln::cuda {

/// NVRTC has no standard headers. These are stand-ins for the usual ones: each name, with its text.
/// Those of C++ bring the toolkit's cuda::std into std.
const std::map<std::string, std::string, std::less<>>& standard_headers();

} // namespace kiln::cuda
