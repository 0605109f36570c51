#include "cuda/opencl_c.hpp"

#include "cuda/compiler_log.hpp"
#include "cuda/translate/translate.hpp"
#include "shared/preprocess.hpp"
#include "shared/signatures.hpp"
#include "shared/text.hpp"

#include <clc/parse.hpp>
#include <clc/predefined.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace kiln::cuda {
namespace {

/// The macros of an OpenCL 1.2 device that has what the translation has.
std::map<std::string, std::string> device_macros(bool fast_math, int architecture) {
    std::map<std::string, std::string> macros = clc::predefined_macros();
    macros["KILN_CUDA_ARCH"] = std::to_string(architecture * 10);
    if (fast_math) {
        macros["__FAST_RELAXED_MATH__"] = "1";
    }
    return macros;
}

/// Moves the raw options that define macros to the preprocessor that reads the program.
void take_defines(std::vector<std::string>& options, std::map<std::string, std::string>& macros) {
    std::erase_if(options, [&](std::string_view option) {
        if (shared::take_prefix(option, "-U") || shared::take_prefix(option, "--undefine-macro=")) {
            macros.erase(std::string(option));
            return true;
        }
        if (!shared::take_prefix(option, "-D") && !shared::take_prefix(option, "--define-macro=")) {
            return false;
        }
        const std::size_t equals = option.find('=');
        macros[std::string(shared::trim(option.substr(0, equals)))] =
            equals == shared::npos ? "1" : option.substr(equals + 1);
        return true;
    });
}

/// The front end's messages, as diagnostics and as the log of a compiler.
class Report {
public:
    Report(Module& module, const clc::Tokens& tokens) : module_(module), tokens_(tokens) {}

    void add(Severity severity, const std::vector<clc::Error>& messages) {
        constexpr std::size_t max_messages = 20;
        for (const clc::Error& message :
             std::span(messages).first(std::min(messages.size(), max_messages))) {
            const clc::Location& where = message.location;
            const std::string& file = tokens_.files[where.file];
            module_.diagnostics.push_back(
                {severity, file, where.line, where.column, message.what()});
            module_.output.log +=
                fmt::format("{}:{}:{}: {}: {}\n", file, where.line, where.column,
                            severity == Severity::error ? "error" : "warning", message.what());
            if (severity == Severity::error) {
                // The number that NVRTC has for a program that doesn't compile.
                module_.output.result = 6;
            }
        }
    }

private:
    Module& module_;
    const clc::Tokens& tokens_;
};

void compile_translation(const Toolchain& toolchain, const clc::Tokens& tokens,
                         const clc::Unit& unit, ToolchainInput& input, Module& module) {
    Translation translation = translate(tokens, unit, toolchain.uses_host_preprocessor());
    input.source = translation.source;
    // What the compiler could warn of is in code that the user never wrote.
    input.options.insert(input.options.begin(), {"--std=c++20", "--disable-warnings"});
    if (!unit.may_contract) {
        input.options.emplace_back("--fmad=false");
    }
    const std::string front_end_log = std::move(module.output.log);
    module.output = toolchain.compile(input);
    for (Diagnostic& diagnostic : parse_log(module.output.log)) {
        diagnostic.column = 0;
        module.diagnostics.push_back(std::move(diagnostic));
    }
    module.output.log.insert(0, front_end_log);
    module.translation = std::move(translation.source);

    const std::vector<EntryPoint> entries = read_entry_points(module.output.ptx);
    for (const Translation::Kernel& kernel : translation.kernels) {
        const auto found = std::ranges::find_if(entries, [&](const EntryPoint& entry) {
            return entry.symbol.starts_with(kernel.symbol_prefix);
        });
        if (found != entries.end()) {
            EntryPoint entry = *found;
            entry.form =
                kernel.is_guarded ? EntryPoint::Form::guarded : EntryPoint::Form::translated;
            entry.required_group = kernel.function->required_group;
            module.kernels.push_back(
                {shared::signature_of(*kernel.function, tokens), std::move(entry)});
        }
    }
}

} // namespace

Module compile_opencl_c(const Toolchain& toolchain, ToolchainInput input, bool fast_math) {
    std::map<std::string, std::string> macros = device_macros(fast_math, input.architecture.number);
    take_defines(input.options, macros);
    const clc::Preprocessed source = shared::preprocess(input.files, std::move(macros));
    Module module;
    Report report(module, source.tokens);
    report.add(Severity::warning, source.warnings);
    if (source.error) {
        report.add(Severity::error, {*source.error});
        return module;
    }
    const std::unique_ptr<clc::Unit> unit = clc::parse(source.tokens);
    report.add(Severity::warning, unit->warnings);
    report.add(Severity::error, unit->errors);
    try {
        if (module.output.ok()) {
            compile_translation(toolchain, source.tokens, *unit, input, module);
        }
    } catch (const clc::Error& error) {
        report.add(Severity::error, {error});
    }
    return module;
}

} // namespace kiln::cuda
