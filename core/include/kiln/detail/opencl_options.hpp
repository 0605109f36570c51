// The options that OpenCL defines for `clBuildProgram`. BuildOptions::parse reads them, and so do
// the backends, among their raw options.
#pragma once

#include <kiln/build_options.hpp>

#include <array>

namespace kiln::detail {

struct OpenClOption {
    std::string_view word;
    /// Null for one that only allows a shortcut, or asks for what Kiln always does.
    std::optional<bool> BuildOptions::* flag = nullptr;
};

inline constexpr auto opencl_options = std::to_array<OpenClOption>({
    {"-cl-fast-relaxed-math", &BuildOptions::fast_math},
    {"-cl-single-precision-constant", &BuildOptions::single_precision_constants},
    {"-cl-uniform-work-group-size", &BuildOptions::uniform_groups},
    {"-cl-denorms-are-zero", &BuildOptions::flush_denormals},
    {"-cl-opt-disable", &BuildOptions::debug},
    {"-cl-mad-enable"},
    {"-cl-no-signed-zeros"},
    {"-cl-unsafe-math-optimizations"},
    {"-cl-finite-math-only"},
    {"-cl-strict-aliasing"},
    {"-cl-no-subgroup-ifp"},
    {"-cl-kernel-arg-info"},
    {"-cl-fp32-correctly-rounded-divide-sqrt"},
});

/// The `__OPENCL_C_VERSION__` of a BuildOptions::standard, or 0 if it names none.
constexpr unsigned version_of_standard(std::string_view name) {
    if (name.empty() || name == "CL1.2") {
        return 120;
    }
    if (name == "CL2.0" || name == "CL3.0") {
        return name == "CL2.0" ? 200 : 300;
    }
    return 0;
}

/// Puts one of OpenCL's `-cl-` options into `options`. Returns false for any other word.
inline bool read_opencl_option(std::string_view word, BuildOptions& options) {
    if (constexpr std::string_view start = "-cl-std="; word.starts_with(start)) {
        // OpenCL C 1.2 takes all programs of the versions before it.
        const std::string_view name = word.substr(start.size());
        const std::string_view own = name == "CL1.0" || name == "CL1.1" ? "CL1.2" : name;
        const bool is_known = !own.empty() && version_of_standard(own) != 0;
        options.standard = is_known ? own : options.standard;
        return is_known;
    }
    for (const OpenClOption& option : opencl_options) {
        if (option.word == word) {
            if (option.flag != nullptr) {
                options.*option.flag = true;
            }
            return true;
        }
    }
    return false;
}

} // namespace kiln::detail
