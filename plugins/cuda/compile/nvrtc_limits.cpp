#include "cuda/compile/nvrtc_limits.hpp"

#include "backend_kit/cuda_cpp/implicit_names.hpp"
#include "base/text/words.hpp"
#include "cuda/compile/toolchain/standard_headers.hpp"
#include "cuda/compile/traced_includes.hpp"

#include <fmt/core.h>

#include <array>

namespace kiln::cuda {
namespace {

constexpr std::string_view missing_header = "cannot open source file \"";
constexpr std::string_view guard_advice = "under '#ifndef __CUDACC_RTC__'";

bool says(const Diagnostic& diagnostic, std::string_view part) {
    return diagnostic.message.find(part) != base::npos;
}

std::string_view first_quoted(std::string_view message) {
    message.remove_prefix(std::min(message.find('"'), message.size() - 1) + 1);
    return message.substr(0, message.find('"'));
}

bool mentions(const plugin::Sources& files, std::initializer_list<std::string_view> words) {
    for (std::size_t file = 0; file < files.count(); ++file) {
        const auto is_there = [&](auto word) { return files.text(file).find(word) != base::npos; };
        if (std::ranges::any_of(words, is_there)) {
            return true;
        }
    }
    return false;
}

bool may_be_nvrtcs_own(const Diagnostic& error, const plugin::Sources& files, NvccSetup& nvcc) {
    if (says(error, "#error directive")) {
        return mentions(files, {"__CUDACC_RTC__"});
    }
    // Such as sqrt(2): the C++ library has more overloads than NVRTC.
    if (says(error, "more than one instance of overloaded function")) {
        return nvcc.declares(first_quoted(error.message));
    }
    // The stand-ins for the standard headers have only a part of them.
    if (says(error, "\"std") || says(error, "cuda::std::")) {
        return true;
    }
    if (const std::string name = kit::undeclared_name_in(error.message); !name.empty()) {
        return name.starts_with("__builtin_") || name == "typeof" || nvcc.declares(name);
    }
    // Such as the one about __int128, and an option that only nvcc has.
    return says(error, "NVRTC") || says(error, "unrecognized option");
}

} // namespace

bool needs_nvcc(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && !is_at_marker(diagnostic) &&
           (says(diagnostic, "JIT mode") || says(diagnostic, missing_header));
}

void drop_false_host_variables(std::vector<Diagnostic>& diagnostics) {
    std::set<std::pair<std::string, std::size_t>> unread_lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        const auto is_said = [&](const char* part) { return says(diagnostic, part); };
        if (diagnostic.severity == Severity::error &&
            std::ranges::any_of(std::array{"does not apply here", "incomplete type",
                                           "has no storage class", "expected a"},
                                is_said)) {
            unread_lines.emplace(diagnostic.file, diagnostic.line);
        }
    }
    std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
        return says(diagnostic, "host variables are not allowed") &&
               unread_lines.contains({diagnostic.file, diagnostic.line});
    });
}

bool is_at_marker(const Diagnostic& diagnostic) { return says(diagnostic, "kiln_stop_"); }

bool is_in_library(const Diagnostic& diagnostic, const Toolkit& toolkit) {
    const auto holds_file = [&](const std::string& folder) {
        return diagnostic.file.starts_with(folder + '/');
    };
    return standard_headers().contains(diagnostic.file) || is_runtime_header(diagnostic.file) ||
           diagnostic.file == kit::implicit_names_file ||
           std::ranges::any_of(toolkit.include_folders, holds_file);
}

bool nvcc_may_help(std::span<const Diagnostic> diagnostics, const plugin::Sources& files,
                   const Toolkit& toolkit, NvccSetup& nvcc) {
    // NVRTC defines none of these, so nvcc may see another program.
    if (mentions(files, {"__NVCC__", "__GNUC__", "__linux", "__unix", "__x86_64", "__aarch64__"})) {
        return true;
    }
    return std::ranges::any_of(diagnostics, [&](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::error &&
               (is_in_library(diagnostic, toolkit) || may_be_nvrtcs_own(diagnostic, files, nvcc));
    });
}

std::string header_needs_nvcc(std::string_view header, std::string_view obstacle) {
    return fmt::format(
        "header '{}' needs nvcc, {}. If no kernel uses it, you can instead put it {}", header,
        obstacle, guard_advice);
}

std::optional<Diagnostic> explain_need_of_nvcc(std::span<const Diagnostic> diagnostics,
                                               const Toolchain& nvrtc, const ToolchainInput& input,
                                               const Toolkit& toolkit, std::string_view obstacle) {
    const auto is_failing_header = [&](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::error && is_in_library(diagnostic, toolkit);
    };
    const auto first = std::ranges::find_if(diagnostics, [&](const Diagnostic& diagnostic) {
        return needs_nvcc(diagnostic) || is_failing_header(diagnostic);
    });
    if (first == diagnostics.end()) {
        return std::nullopt;
    }
    if (is_failing_header(*first)) {
        if (const auto include = find_failing_include(nvrtc, input, is_failing_header)) {
            return Diagnostic{.file = include->file,
                              .line = include->line,
                              .message = header_needs_nvcc(include->header, obstacle)};
        }
    }
    const auto need = std::ranges::find_if(diagnostics, needs_nvcc);
    if (need == diagnostics.end()) {
        return std::nullopt;
    }
    Diagnostic error = *need;
    error.message =
        says(error, missing_header)
            ? header_needs_nvcc(first_quoted(error.message), obstacle)
            : fmt::format("this is host code, which needs nvcc, {}. You can instead put "
                          "all host code {}, and mark what kernels use as __device__",
                          obstacle, guard_advice);
    return error;
}

} // namespace kiln::cuda
