#include "shared/compile_output.hpp"

#include <algorithm>
#include <sstream>

namespace kiln::shared {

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

void refuse_file_options(std::span<const std::string> options,
                         std::initializer_list<std::string_view> prefixes) {
    for (const std::string& option : options) {
        std::istringstream words(option);
        for (std::string word; words >> word;) {
            if (std::ranges::any_of(prefixes,
                                    [&](auto prefix) { return word.starts_with(prefix); })) {
                plugin::fail(ErrorCode::invalid_argument,
                             "the raw option '" + word +
                                 "' would have the compiler read files by itself; use "
                                 "include_roots and #include");
            }
        }
    }
}

} // namespace kiln::shared
