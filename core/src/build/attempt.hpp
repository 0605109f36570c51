#pragma once

#include "build/compiled_program.hpp"
#include "handles/plugin_ptr.hpp"

#include <kiln/plugin/compiler.hpp>

#include <map>

namespace kiln::detail {

/// What a backend's compiler made.
struct Compilation {
    ProgramMetadata metadata;
    /// May be absent if there is a `program`.
    std::optional<std::string> binary;
    PluginPtr<plugin::Program> program;
    std::optional<std::string> listing;
    /// By the index of the diagnostic that is about each.
    std::map<std::size_t, std::string> missing_features;
    std::vector<CompilerInput> inputs;
};

/// One run of a compiler. A failed one has its log and its diagnostics.
struct Attempt {
    plugin::Status status;
    Compilation made;
};

Attempt run_compiler(plugin::Compiler& compiler, const plugin::CompileRequest& request);

} // namespace kiln::detail
