#pragma once

#include <kiln/build_options.hpp>

namespace kiln::detail {

/// What a build runs with: `given` over the configuration's, with every flag set.
BuildOptions effective_options(const BuildOptions& configured, const BuildOptions& given);

} // namespace kiln::detail
