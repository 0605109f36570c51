#include "opencl/compile/printed_source.hpp"

#include "compiler/emit/opencl/print.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/preprocess/predefined.hpp"

namespace kiln::opencl {
namespace {

/// The constants among the tokens whose values each driver chooses.
std::set<std::string> drivers_constants(const clc::Tokens& tokens) {
    std::set<std::string> names;
    for (const clc::Token& token : tokens.list) {
        if (token.text.starts_with("CLK_") || token.text.starts_with("FP_ILOGB")) {
            names.insert(token.text);
        }
    }
    return names;
}

} // namespace

PrintedSource::PrintedSource(const plugin::Sources& files, DriverMacros& macros,
                             const clc::LanguageOptions& language,
                             const std::optional<clc::checks::Options>& checks)
    : name_(files.name(0)) {
    const std::optional<clc::Preprocessed> first = macros.preprocess_exactly(files);
    if (!first && checks) {
        plugin::fail(ErrorCode::compile_failed, "the driver doesn't tell its macros");
    }
    if (!first) {
        plugin::fail(ErrorCode::driver_failure,
                     "can't link, since the driver doesn't tell its macros");
    }
    macros.ask_about(drivers_constants(first->tokens));
    clc::Preprocessed source = macros.preprocess(files);
    clc::Tokens& tokens = source.tokens;
    log_.add(Severity::warning, source.warnings, tokens);
    try {
        if (source.error) {
            throw clc::Error(*source.error);
        }
        clc::expand_predefined_constants(tokens);
        const std::unique_ptr<clc::Unit> unit = clc::parse(tokens, language);
        log_.add(Severity::warning, unit->warnings, tokens);
        log_.add(Severity::error, unit->errors, tokens);
        if (unit->errors.empty() && checks) {
            const clc::checks::CheckedProgram checked =
                clc::checks::instrument(tokens, language, *checks);
            check_table_ = checked.table.encode();
            text_ = clc::opencl::print(tokens, *checked.unit);
        } else if (unit->errors.empty()) {
            clc::run_passes(*unit);
            text_ = clc::opencl::print(tokens, *unit);
        }
    } catch (const clc::Error& error) {
        log_.add(Severity::error, {&error, 1}, tokens);
    }
}

} // namespace kiln::opencl
