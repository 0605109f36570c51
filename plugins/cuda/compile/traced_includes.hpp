// NVRTC doesn't say through which includes it came to an error. To find out, the program is
// compiled again with a message on each side of every include of the compiler's own headers:
//
//     #pragma message("kiln_enters_0")
//     #include <cublas_v2.h>
//     #pragma message("kiln_leaves")
#pragma once

#include "cuda/compile/toolchain/toolchain.hpp"

#include <kiln/diagnostic.hpp>

#include <functional>
#include <optional>

namespace kiln::cuda {

/// An `#include <header>` in the user's text.
struct TracedInclude {
    std::string header;
    std::string file;
    std::size_t line;
};

/// The first include within which the compiler gives a diagnostic that `counts`.
std::optional<TracedInclude>
find_failing_include(const Toolchain& toolchain, const ToolchainInput& input,
                     const std::function<bool(const Diagnostic&)>& counts);

} // namespace kiln::cuda
