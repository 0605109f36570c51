#pragma once

#include "base/text/words.hpp"

#include <kiln/diagnostic.hpp>

#include <optional>

namespace kiln::kit {

/// Reads a message of ptxas, the assembler behind both NVRTC and NVIDIA's OpenCL. It names no place
/// in the source:
///
///     ptxas fatal   : Unresolved extern function
inline std::optional<Diagnostic> parse_ptxas_line(std::string_view line) {
    const std::size_t colon = line.find(": ");
    if (!line.starts_with("ptxas ") || colon == base::npos) {
        return std::nullopt;
    }
    const std::string_view label = base::trim(line.substr(0, colon));
    if (label.ends_with("info")) {
        return std::nullopt;
    }
    return Diagnostic{.severity = label.ends_with("warning") ? Severity::warning : Severity::error,
                      .message = std::string(base::trim(line.substr(colon + 1)))};
}

} // namespace kiln::kit
