#pragma once

#include <kiln/diagnostic.hpp>

#include <string_view>
#include <vector>

namespace kiln::cuda {

/// Reads "file(3): error: text", and takes the column from the caret two lines below.
std::vector<Diagnostic> parse_log(std::string_view log);

} // namespace kiln::cuda
