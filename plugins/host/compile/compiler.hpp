#pragma once

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::host {

/// The target whose binaries have code for every set of instructions.
inline constexpr std::string_view any_processor = "any";

/// The same for Windows, wherever it is compiled.
inline constexpr std::string_view any_on_windows = "windows";

/// `target` is one of those two, or empty for the first, or the name of one set of instructions. It
/// finds the system's compiler, but starts nothing yet. Throws a Failure.
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& core, std::string_view target);

} // namespace kiln::host
