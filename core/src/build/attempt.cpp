#include "build/attempt.hpp"

#include "source/directives/markers.hpp"

#include <set>

namespace kiln::detail {
namespace {

class Collector final : public plugin::CompileOutput,
                        public plugin::CheckOutput,
                        public plugin::ToolOutput {
public:
    void* extension(std::string_view asked) noexcept override {
        if (asked == ToolOutput::name) {
            return static_cast<ToolOutput*>(this);
        }
        return asked == CheckOutput::name ? static_cast<CheckOutput*>(this) : nullptr;
    }

    void set_compiler(std::string_view compiler) noexcept override {
        result.metadata.compiler = compiler;
    }
    void add_input(std::string_view input, std::string_view stamp) noexcept override {
        result.inputs.push_back({std::string(input), std::string(stamp)});
    }

    void set_table(std::string_view table) noexcept override {
        result.metadata.check_table = table;
    }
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
            const bool is_current = record.struct_size >= sizeof record;
            if (is_current && !record.missing_feature.empty()) {
                result.missing_features.emplace(result.metadata.diagnostics.size(),
                                                record.missing_feature);
            }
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

} // namespace

Attempt run_compiler(plugin::Compiler& compiler, const plugin::CompileRequest& request) {
    Collector output;
    plugin::Status status = compiler.compile(request, output);
    return {std::move(status), std::move(output.result)};
}

} // namespace kiln::detail
