#pragma once

#include "compile/compiled_program.hpp"
#include "compile/target_state.hpp"
#include "source/translation_unit.hpp"

#include <kiln/build_options.hpp>

namespace kiln::detail {

/// What a backend's compiler made.
struct Compilation {
    ProgramMetadata metadata;
    /// May be absent if there is a `program`.
    std::optional<std::string> binary;
    PluginPtr<plugin::Program> program;
    std::optional<std::string> listing;
};

/// Runs the compiler, again each time that it names a header by a macro. Throws CompileError.
Compilation compile(const TargetState& target, SourceSet& sources, TranslationUnit& unit,
                    const BuildOptions& options, std::string_view listing = {});

} // namespace kiln::detail
