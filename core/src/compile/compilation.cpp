#include "compile/compilation.hpp"

#include "api/raise.hpp"
#include "runtime/device_state.hpp"
#include "source/markers.hpp"
#include "text/words.hpp"

#include <algorithm>
#include <set>

namespace kiln::detail {
namespace {

class Collector final : public plugin::CompileOutput {
public:
    void set_binary(std::string_view binary) noexcept override { result.binary = binary; }
    void set_program(std::unique_ptr<plugin::Program> program) noexcept override {
        result.program = adopt(std::move(program));
    }
    void set_listing(std::string_view text) noexcept override { result.listing = text; }
    void set_log(std::string_view log) noexcept override { result.metadata.log = log; }

    void add_diagnostic(const plugin::DiagnosticRecord& record) noexcept override {
        // Compilers that preprocess twice say some things twice.
        const bool is_new =
            seen_.emplace(record.file, record.line, record.column, record.message).second;
        if (is_new && !markers::is_about_marker(record.message)) {
            result.metadata.diagnostics.push_back({.severity = record.severity,
                                                   .file = std::string(record.file),
                                                   .line = record.line,
                                                   .column = record.column,
                                                   .message = std::string(record.message)});
        }
    }

    void add_kernel(const plugin::KernelRecord& record) noexcept override {
        Signature signature{.name = std::string(record.name),
                            .file = std::string(record.file),
                            .line = record.line};
        result.metadata.kernels.push_back({std::move(signature), std::string(record.entry)});
    }

    void add_parameter(const plugin::ParameterRecord& record) noexcept override {
        if (!result.metadata.kernels.empty()) {
            result.metadata.kernels.back().signature.parameters.push_back(
                {.name = std::string(record.name),
                 .type = std::string(record.type),
                 .kind = record.kind,
                 .element = record.element,
                 .alignment = std::max(record.alignment, 1U),
                 .read_only = record.read_only});
        }
    }

    void add_variable(const plugin::VariableRecord& record) noexcept override {
        result.metadata.variables.push_back(
            {{std::string(record.name), record.element, record.read_only},
             std::string(record.entry)});
    }

    Compilation result;

private:
    std::set<std::tuple<std::string, std::size_t, std::size_t, std::string>> seen_;
};

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; }

void show_real_names(ProgramMetadata& metadata, const TranslationUnit& unit) {
    metadata.log = unit.with_real_names(metadata.log);
    for (Diagnostic& diagnostic : metadata.diagnostics) {
        unit.complete(diagnostic);
    }
}

[[noreturn]] void throw_compile_error(const TargetState& target, const SourceSet& sources,
                                      ProgramMetadata metadata, int native_code) {
    constexpr std::size_t errors_shown = 5;
    std::string message =
        fmt::format("'{}' does not compile for {}:", sources.file(0).location, target.name());
    std::size_t errors = 0;
    for (const Diagnostic& diagnostic : metadata.diagnostics) {
        if (is_error(diagnostic) && ++errors <= errors_shown) {
            message += '\n' + to_string(diagnostic);
        }
    }
    if (errors > errors_shown) {
        message += fmt::format("\nand {} more errors", errors - errors_shown);
    }
    throw CompileError(message, target.backend(), native_code,
                       {.log = std::move(metadata.log),
                        .diagnostics = std::move(metadata.diagnostics),
                        .dependencies = sources.dependencies()});
}

/// Makes sure that a failed compile has an error in the user's terms.
void explain_failure(ProgramMetadata& metadata, const plugin::Failure& failure,
                     std::optional<Diagnostic> marker_error, const TranslationUnit& unit,
                     const std::string& program) {
    if (marker_error) {
        // What else the compiler said of the marker is about text that the user never wrote.
        std::erase_if(metadata.diagnostics, [&](const Diagnostic& diagnostic) {
            return diagnostic.file == marker_error->file && diagnostic.line == marker_error->line;
        });
        metadata.diagnostics.push_back(std::move(*marker_error));
        metadata.log.clear();
    } else if (std::ranges::none_of(metadata.diagnostics, is_error)) {
        const std::string_view log = trim(metadata.log);
        metadata.diagnostics.push_back(
            {.file = program, .message = log.empty() ? failure.message : std::string(log)});
    }
    show_real_names(metadata, unit);
    if (metadata.log.empty()) {
        for (const Diagnostic& diagnostic : metadata.diagnostics) {
            metadata.log += to_string(diagnostic) + '\n';
        }
    }
}

/// Done here, since the compilers disagree on what their own flag covers.
bool promote_warnings(std::vector<Diagnostic>& diagnostics) {
    bool promoted = false;
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::warning) {
            diagnostic.severity = Severity::error;
            diagnostic.message += " [warnings are errors]";
            promoted = true;
        }
    }
    return promoted;
}

} // namespace

Compilation compile(const TargetState& target, SourceSet& sources, TranslationUnit& unit,
                    const BuildOptions& options, std::string_view listing) {
    if (target.device() != nullptr) {
        target.device()->open();
    }
    plugin::CompileRequest request{.language = sources.language(),
                                   .fast_math = options.fast_math.value_or(false),
                                   .debug = options.debug.value_or(false),
                                   .line_info = options.line_info.value_or(false),
                                   .listing = listing,
                                   .instances = options.instantiate};
    if (const auto raw = options.raw_options.find(target.backend());
        raw != options.raw_options.end()) {
        request.raw_options = raw->second;
    }
    const std::string& program = sources.file(0).location;

    while (true) {
        GeneratedFiles files(unit.files());
        request.sources = &files;
        Collector output;
        const plugin::Status status = target.compiler().compile(request, output);
        ProgramMetadata& metadata = output.result.metadata;
        if (status.ok()) {
            show_real_names(metadata, unit);
            if (options.warnings_as_errors.value_or(false) &&
                promote_warnings(metadata.diagnostics)) {
                throw_compile_error(target, sources, std::move(metadata), 0);
            }
            return std::move(output.result);
        }
        const plugin::Failure& failure = status.failure();
        if (failure.code != ErrorCode::compile_failed) {
            throw_failure(failure, fmt::format("compiling '{}' for {}", program, target.name()),
                          target.backend());
        }
        TranslationUnit::Verdict verdict = unit.judge(metadata.log);
        if (!verdict.retry) {
            explain_failure(metadata, failure, std::move(verdict.error), unit, program);
            throw_compile_error(target, sources, std::move(metadata), failure.native_code);
        }
    }
}

} // namespace kiln::detail
