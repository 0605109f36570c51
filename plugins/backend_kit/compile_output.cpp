#include "backend_kit/compile_output.hpp"

namespace kiln::kit {

void report_kernel(plugin::CompileOutput& output, const Signature& signature,
                   std::string_view entry) {
    output.add_kernel(
        {.name = signature.name, .entry = entry, .file = signature.file, .line = signature.line});
    for (const Parameter& parameter : signature.parameters) {
        output.add_parameter({.name = parameter.name,
                              .type = parameter.type,
                              .kind = parameter.kind,
                              .element = parameter.element,
                              .alignment = parameter.alignment,
                              .read_only = parameter.read_only});
    }
}

void report_variable(plugin::CompileOutput& output, const Variable& variable,
                     std::string_view entry) {
    output.add_variable({.name = variable.name,
                         .entry = entry,
                         .element = variable.element,
                         .read_only = variable.read_only});
}

void report_log(plugin::CompileOutput& output, std::string_view log,
                std::span<const Diagnostic> diagnostics) {
    output.set_log(log);
    for (const Diagnostic& diagnostic : diagnostics) {
        output.add_diagnostic({.severity = diagnostic.severity,
                               .file = diagnostic.file,
                               .line = diagnostic.line,
                               .column = diagnostic.column,
                               .message = diagnostic.message});
    }
}

void report_compiler(plugin::CompileOutput& output, std::string_view compiler,
                     std::span<const Input> inputs) {
    if (auto* const tools =
            static_cast<plugin::ToolOutput*>(output.extension(plugin::ToolOutput::name))) {
        tools->set_compiler(compiler);
        for (const auto& [name, stamp] : inputs) {
            tools->add_input(name, stamp);
        }
    }
}

} // namespace kiln::kit
