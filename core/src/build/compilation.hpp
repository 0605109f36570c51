#pragma once

#include "build/target_state.hpp"
#include "source/translation_unit.hpp"

#include <kiln/build_options.hpp>

namespace kiln::detail {

/// Runs the compiler, and puts its messages in the user's terms. An `#include MACRO` stops the
/// compiler, since only it knows the macro's value; that header is then found, and it runs again.
/// `listing` is a stage for Target::emit. Throws CompileError.
/// A program that only fails with its `checks` is compiled without them.
Compilation compile(const TargetState& target, SourceSet& sources, TranslationUnit& unit,
                    const BuildOptions& options, const Checks& checks, CompileIn where,
                    std::string_view listing = {});

} // namespace kiln::detail
