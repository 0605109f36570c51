#pragma once

#include <kiln/plugin/compiler.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::host {

/// The target whose binaries have code for every set of instructions.
inline constexpr std::string_view any_processor = "any";

/// `target` is `any_processor`, or empty for the same, or the name of one set of instructions. It
/// finds the system's compiler, but starts nothing yet. Throws a Failure.
std::unique_ptr<plugin::Compiler> make_compiler(const plugin::Host& core, std::string_view target);

} // namespace kiln::host
