#pragma once

#include <kiln/error.hpp>

#include <string>
#include <string_view>

namespace kiln::detail {

/// How the message of each assertion about a struct's layout ends.
inline constexpr std::string_view layout_differs = "has another place or type";

/// Calls `build`, which compiles a sound program with such assertions after it. Returns the error
/// of one that failed or whose field is gone; else nothing, as for a driver that can't read them.
template <class Build> std::string failed_layout_check(const Build& build) {
    try {
        build();
    } catch (const CompileError& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) {
            const auto says = [&](std::string_view words) {
                return diagnostic.message.find(words) != std::string::npos;
            };
            if (diagnostic.severity == Severity::error &&
                (says(layout_differs) || says("member"))) {
                return diagnostic.message;
            }
        }
    }
    return {};
}

} // namespace kiln::detail
