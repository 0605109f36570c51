#include "cuda/compile/opencl_c.hpp"

#include "backend_kit/front_end.hpp"
#include "backend_kit/signatures.hpp"
#include "compiler/emit/cpp/translate.hpp"
#include "compiler/passes/passes.hpp"
#include "cuda/compile/build_log.hpp"
#include "cuda/compile/ptx/entry_points.hpp"

#include <algorithm>

namespace kiln::cuda {
namespace {

EntryPoint::Form form_of(const clc::Usage& usage, const clc::LanguageOptions& language) {
    using Form = EntryPoint::Form;
    if (language.allows_partial_groups()) {
        return usage.group ? Form::translated_uneven : Form::guarded_uneven;
    }
    return usage.group ? Form::translated : Form::guarded;
}

void compile_translation(const Toolchain& toolchain, const clc::Tokens& tokens,
                         const clc::Unit& unit, ToolchainInput& input, Module& module) {
    clc::cpp::Translation translation =
        clc::cpp::translate(tokens, unit, {.has_host_macros = toolchain.uses_host_preprocessor()});
    input.source = translation.source;
    // What the compiler could warn of is in code that the user never wrote.
    input.options.insert(input.options.begin(), {"--std=c++20", "--disable-warnings"});
    if (!unit.may_contract) {
        input.options.emplace_back("--fmad=false");
    }
    module.output = toolchain.compile(input);
    for (Diagnostic& diagnostic : parse_log(module.output.log)) {
        // The line is the user's, but the column is that of the translation.
        diagnostic.column = 0;
        module.diagnostics.push_back(std::move(diagnostic));
    }
    module.translation = std::move(translation.source);
    for (Variable& variable : kit::hidden_variables(unit)) {
        module.variables.push_back({std::move(variable), ""});
    }

    const std::vector<EntryPoint> entries = read_entry_points(module.output.ptx);
    for (const clc::cpp::EntryPoint& kernel : translation.kernels) {
        const auto found = std::ranges::find_if(entries, [&](const EntryPoint& entry) {
            return entry.symbol.starts_with(kernel.symbol);
        });
        if (found != entries.end()) {
            EntryPoint entry = *found;
            entry.form = form_of(kernel.usage, unit.language);
            entry.required_group = kernel.function->required_group;
            module.kernels.push_back(
                {kit::signature_of(*kernel.function, tokens), std::move(entry)});
        }
    }
}

} // namespace

Module compile_opencl_c(const Toolchain& toolchain, ToolchainInput input,
                        const plugin::CompileRequest& request) {
    clc::MacroDefinitions macros = kit::translation_macros(
        {{"KILN_CUDA_ARCH", std::to_string(input.architecture.number * 10)}}, request,
        input.options);
    Module module;
    const kit::FrontEndLog log =
        kit::run_front_end(request, std::move(macros), module.check_table,
                           [&](const clc::Tokens& tokens, clc::Unit& unit) {
                               clc::find_immediates(unit);
                               compile_translation(toolchain, tokens, unit, input, module);
                           });
    if (log.has_errors()) {
        constexpr int nvrtc_error_compilation = 6;
        module.output.result = nvrtc_error_compilation;
    }
    module.output.log.insert(0, log.text);
    module.diagnostics.insert(module.diagnostics.begin(), log.diagnostics.begin(),
                              log.diagnostics.end());
    return module;
}

} // namespace kiln::cuda
