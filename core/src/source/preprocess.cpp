#include "api/access.hpp"
#include "api/raise.hpp"
#include "compile/effective_options.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "compiler/preprocess/preprocessor.hpp"
#include "runtime/runtime_state.hpp"
#include "source/defines.hpp"
#include "source/markers.hpp"
#include "source/translation_unit.hpp"

#include <kiln/runtime.hpp>

namespace kiln {
namespace detail {
namespace {

clc::Preprocessed run_preprocessor(const std::vector<GeneratedFiles::File>& files) {
    clc::PreprocessorInput input{.main = files.front().text,
                                 .macros = clc::predefined_macros(),
                                 .features = clc::predefined_features()};
    for (const GeneratedFiles::File& file : std::span(files).subspan(1)) {
        input.headers.emplace(file.name, file.text);
    }
    return clc::preprocess(input);
}

std::string text_of(const clc::Tokens& tokens) {
    std::string text;
    clc::Location last;
    for (const clc::Token& token : std::span(tokens.list).first(tokens.list.size() - 1)) {
        const clc::Location& where = token.location;
        const bool is_pragma = token.kind == clc::Token::Kind::pragma;
        if (is_pragma || where.file != last.file || where.line != last.line) {
            text += '\n' + markers::line_mark(where.line, tokens.files[where.file]);
        }
        text += (is_pragma ? "#pragma " : " ") + token.text;
        last = is_pragma ? clc::Location() : where;
    }
    return text + '\n';
}

/// Runs until every header that a macro names has been found.
std::string preprocess(SourceSet& sources, const BuildOptions& options) {
    TranslationUnit unit(sources, define_lines(options));
    while (true) {
        const clc::Preprocessed result = run_preprocessor(unit.files());
        if (!result.error) {
            return text_of(result.tokens);
        }
        std::string log;
        for (const clc::Error& warning : result.warnings) {
            log += std::string(warning.what()) + '\n';
        }
        const TranslationUnit::Verdict verdict = unit.judge(log + result.error->what());
        if (!verdict.retry) {
            const clc::Location& where = result.error->location;
            Diagnostic error =
                verdict.error.value_or(Diagnostic{.file = result.tokens.files[where.file],
                                                  .line = where.line,
                                                  .column = where.column,
                                                  .message = result.error->what()});
            unit.complete(error);
            throw CompileError(to_string(error), {}, 0,
                               {to_string(error), {error}, sources.dependencies()});
        }
    }
}

} // namespace
} // namespace detail

Preprocessed Runtime::preprocess(const Source& source, const BuildOptions& options) const {
    detail::RuntimeState& runtime = detail::state_of(*this);
    const BuildOptions effective = detail::effective_options(runtime.config().build, options);
    detail::SourceSet sources(runtime.search_places(effective), source, nullptr,
                              Language::opencl_c);
    if (sources.language() != Language::opencl_c) {
        detail::raise(ErrorCode::invalid_argument,
                      "'{}' is CUDA C++, which only its own compiler can read",
                      sources.file(0).location);
    }
    std::string text = detail::preprocess(sources, effective);
    return {std::move(text), sources.snapshot(), sources.dependencies()};
}

} // namespace kiln
