#include "base/machine/registry.hpp"

namespace base {

std::vector<std::string> registered_names(const std::string& /*key*/) { return {}; }

} // namespace base
