#pragma once

#include "cli/program_types.hpp"
#include "cli/wrap/cpp_names.hpp"

#include <functional>

namespace kiln::cli {

/// A C++ struct or union with the layout of `record`, and assertions of that. No field takes a name
/// of `scope`. `spell` gives a field's type.
std::string define_struct(const Layout& record, const std::string& name, CppNames scope,
                          const std::function<std::string(const Layout&)>& spell);

} // namespace kiln::cli
