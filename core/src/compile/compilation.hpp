#pragma once

#include "compile/target_state.hpp"
#include "source/translation_unit.hpp"

#include <kiln/build_options.hpp>

namespace kiln::detail {

/// Runs the compiler, again each time that it names a header by a macro. Throws CompileError.
Compilation compile(const TargetState& target, SourceSet& sources, TranslationUnit& unit,
                    const BuildOptions& options, bool in_worker, std::string_view listing = {});

} // namespace kiln::detail
