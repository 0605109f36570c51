#pragma once

#include <kiln/diagnostic.hpp>
#include <kiln/signature.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace kiln {

/// Where a program's binary came from.
enum class Origin : std::uint8_t { compiled, cache, bundle };

/// What a successful build found out. A cached build reports the same as the one that compiled it.
struct BuildReport {
    Origin origin = Origin::compiled;
    std::vector<Signature> kernels{};
    /// Every file that was read, the sources first.
    std::vector<std::string> dependencies{};
    /// The compiler's warnings and notes.
    std::vector<Diagnostic> diagnostics{};
    /// All that the compiler printed.
    std::string log{};
    std::vector<Variable> variables{};
    /// Equal for sources and headers with the same text, wherever they lie, in every release.
    std::string source_digest{};
};

} // namespace kiln
