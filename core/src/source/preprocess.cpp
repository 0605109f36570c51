#include "source/preprocess.hpp"

#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "compiler/preprocess/preprocessor.hpp"
#include "config/defines.hpp"
#include "source/directives/markers.hpp"
#include "source/translation_unit.hpp"

#include <kiln/detail/opencl_options.hpp>
#include <kiln/error.hpp>

namespace kiln::detail {
namespace {

/// Claims each header that a program in CUDA C++ doesn't bring along.
class AnyCudaCompiler final : public plugin::Compiler {
public:
    void describe(plugin::CompilerInfo& /*info*/) const noexcept override {}
    std::string find_header(Language language, std::string_view /*name*/) noexcept override {
        return language == Language::cuda_cpp ? "assumed" : "";
    }
    plugin::Status compile(const plugin::CompileRequest& /*request*/,
                           plugin::CompileOutput& /*output*/) noexcept override {
        return plugin::guard([] { plugin::fail(ErrorCode::unavailable, "it only has headers"); });
    }
};

clc::PreprocessorInput input_for(Language language, const BuildOptions& options) {
    if (language == Language::cuda_cpp) {
        return {
            .main = {},
            .macros = {{"__CUDACC__", "1"}, {"__CUDA_ARCH__", "700"}, {"__cplusplus", "201703L"}},
            .dialect = clc::Dialect::cpp,
            .lacks_system_headers = true};
    }
    const auto standard = static_cast<clc::Standard>(version_of_standard(options.standard));
    return {.main = {},
            .macros = clc::predefined_macros(standard),
            .features = clc::predefined_features(),
            .has_built_in = clc::has_built_in};
}

clc::Preprocessed run_preprocessor(const std::vector<GeneratedFiles::File>& files,
                                   clc::PreprocessorInput input) {
    input.main = files.front().text;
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
std::string preprocessed_text(SourceSet& sources, const BuildOptions& options) {
    TranslationUnit unit(sources, define_lines(options));
    while (true) {
        const clc::Preprocessed result =
            run_preprocessor(unit.files(), input_for(sources.language(), options));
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

Preprocessed preprocess(SearchPlaces places, const Source& source, const BuildOptions& options) {
    AnyCudaCompiler compiler;
    SourceSet sources(std::move(places), source, &compiler, Language::opencl_c);
    std::string text = preprocessed_text(sources, options);
    return {std::move(text), sources.snapshot(), sources.dependencies()};
}

} // namespace kiln::detail
