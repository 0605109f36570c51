#pragma once

#include <kiln/export.hpp>

namespace kiln::detail::worker {

/// All that kiln-worker does. Returns its exit status.
KILN_EXPORT int serve();

} // namespace kiln::detail::worker
