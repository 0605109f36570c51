#include "cuda/compile/opencl_c.hpp"

#include "backend_kit/front_end_log.hpp"
#include "backend_kit/preprocess.hpp"
#include "backend_kit/signatures.hpp"
#include "base/text/words.hpp"
#include "compiler/analysis/long_long.hpp"
#include "compiler/emit/cpp/translate.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "cuda/compile/build_log.hpp"
#include "cuda/compile/ptx/entry_points.hpp"

#include <algorithm>

namespace kiln::cuda {
namespace {

/// The macros that OpenCL C sees on this backend.
clc::MacroDefinitions device_macros(bool fast_math, int architecture) {
    clc::MacroDefinitions macros = clc::predefined_macros();
    macros["KILN_CUDA_ARCH"] = std::to_string(architecture * 10);
    if (fast_math) {
        macros["__FAST_RELAXED_MATH__"] = "1";
        macros["__FINITE_MATH_ONLY__"] = "1";
    }
    return macros;
}

/// Moves the raw -D and -U options from `options` to `macros`: it is Kiln's preprocessor that reads
/// the program, not the toolchain's.
void take_defines(std::vector<std::string>& options, clc::MacroDefinitions& macros) {
    std::erase_if(options, [&](std::string_view option) {
        if (base::take_prefix(option, "-U") || base::take_prefix(option, "--undefine-macro=")) {
            macros.erase(std::string(option));
            return true;
        }
        if (!base::take_prefix(option, "-D") && !base::take_prefix(option, "--define-macro=")) {
            return false;
        }
        const std::size_t equals = option.find('=');
        macros[std::string(base::trim(option.substr(0, equals)))] =
            equals == base::npos ? "1" : option.substr(equals + 1);
        return true;
    });
}

void compile_translation(const Toolchain& toolchain, const clc::Tokens& tokens,
                         const clc::Unit& unit, ToolchainInput& input, Module& module) {
    clc::cpp::Translation translation =
        clc::cpp::translate(tokens, unit, toolchain.uses_host_preprocessor());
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

    const std::vector<EntryPoint> entries = read_entry_points(module.output.ptx);
    for (const clc::cpp::Translation::Kernel& kernel : translation.kernels) {
        const auto found = std::ranges::find_if(entries, [&](const EntryPoint& entry) {
            return entry.symbol.starts_with(kernel.symbol_prefix);
        });
        if (found != entries.end()) {
            EntryPoint entry = *found;
            entry.form =
                kernel.is_guarded ? EntryPoint::Form::guarded : EntryPoint::Form::translated;
            entry.required_group = kernel.function->required_group;
            module.kernels.push_back(
                {kit::signature_of(*kernel.function, tokens), std::move(entry)});
        }
    }
}

/// Returns the front end's errors, and puts its warnings in `log`.
std::vector<clc::Error> compile_tokens(const Toolchain& toolchain, const clc::Tokens& tokens,
                                       ToolchainInput& input, kit::FrontEndLog& log,
                                       Module& module) try {
    const std::unique_ptr<clc::Unit> unit = clc::parse(tokens);
    log.add(Severity::warning, clc::long_long_warnings(tokens), tokens);
    log.add(Severity::warning, unit->warnings, tokens);
    if (unit->errors.empty()) {
        clc::run_passes(*unit);
        compile_translation(toolchain, tokens, *unit, input, module);
    }
    return unit->errors;
} catch (const clc::Error& error) {
    return {error};
}

} // namespace

Module compile_opencl_c(const Toolchain& toolchain, ToolchainInput input, bool fast_math) {
    clc::MacroDefinitions macros = device_macros(fast_math, input.architecture.number);
    take_defines(input.options, macros);
    const clc::Preprocessed source =
        kit::preprocess(input.files, std::move(macros), clc::predefined_features());
    kit::FrontEndLog log;
    log.add(Severity::warning, source.warnings, source.tokens);
    Module module;
    const std::vector<clc::Error> errors =
        source.error ? std::vector{*source.error}
                     : compile_tokens(toolchain, source.tokens, input, log, module);
    log.add(Severity::error, errors, source.tokens);
    if (!errors.empty()) {
        constexpr int nvrtc_error_compilation = 6;
        module.output.result = nvrtc_error_compilation;
    }
    module.output.log.insert(0, log.text);
    module.diagnostics.insert(module.diagnostics.begin(), log.diagnostics.begin(),
                              log.diagnostics.end());
    return module;
}

} // namespace kiln::cuda
