#pragma once

#include <string>
#include <vector>

namespace base {

/// The names of the values that are the number 0, in a key of the machine's part of the registry.
/// That is how Windows lists drivers that are switched on. Linux has no registry, and gives none.
std::vector<std::string> registered_names(const std::string& key);

} // namespace base
