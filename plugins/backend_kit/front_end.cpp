#include "backend_kit/front_end.hpp"

#include "backend_kit/checks.hpp"
#include "backend_kit/opencl_options.hpp"
#include "backend_kit/preprocess.hpp"
#include "base/text/words.hpp"
#include "compiler/analysis/long_long.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/preprocess/predefined.hpp"

namespace kiln::kit {

clc::MacroDefinitions translation_macros(clc::MacroDefinitions own,
                                         const plugin::CompileRequest& request,
                                         std::vector<std::string>& options) {
    own.merge(clc::predefined_macros(language_options_of(request).standard));
    if (request.fast_math) {
        own["__FAST_RELAXED_MATH__"] = "1";
        own["__FINITE_MATH_ONLY__"] = "1";
    }
    std::erase_if(options, [&](std::string_view option) {
        if (base::take_prefix(option, "-U") || base::take_prefix(option, "--undefine-macro=")) {
            own.erase(std::string(option));
            return true;
        }
        if (!base::take_prefix(option, "-D") && !base::take_prefix(option, "--define-macro=")) {
            return false;
        }
        const std::size_t equals = option.find('=');
        own[std::string(base::trim(option.substr(0, equals)))] =
            equals == base::npos ? "1" : option.substr(equals + 1);
        return true;
    });
    return own;
}

FrontEndLog run_front_end(const plugin::CompileRequest& request, clc::MacroDefinitions macros,
                          std::string& check_table,
                          const std::function<void(const clc::Tokens&, clc::Unit&)>& translate) {
    clc::Preprocessed source = preprocess(*request.sources, std::move(macros),
                                          clc::predefined_features(), clc::has_built_in);
    clc::Tokens& tokens = source.tokens;
    FrontEndLog log;
    log.add(Severity::warning, source.warnings, tokens);
    if (source.error) {
        log.add(Severity::error, {&*source.error, 1}, tokens);
        return log;
    }
    try {
        const std::unique_ptr<clc::Unit> unit = clc::parse(tokens, language_options_of(request));
        log.add(Severity::warning, clc::long_long_warnings(tokens), tokens);
        log.add(Severity::warning, unit->warnings, tokens);
        log.add(Severity::error, unit->errors, tokens);
        if (unit->errors.empty() && request.checks.any()) {
            const clc::checks::CheckedProgram checked =
                clc::checks::instrument(tokens, unit->language, check_options_of(request.checks));
            check_table = checked.table.encode();
            translate(tokens, *checked.unit);
        } else if (unit->errors.empty()) {
            clc::run_passes(*unit);
            clc::hoist_jumping_blocks(*unit);
            translate(tokens, *unit);
        }
    } catch (const clc::Error& error) {
        log.add(Severity::error, {&error, 1}, tokens);
    }
    return log;
}

} // namespace kiln::kit
