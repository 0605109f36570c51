// The search for a CUDA toolkit. It goes through the usual places in order, and takes the newest
// toolkit that will do from the first place that has one. It keeps the reason for all that it
// passes over, for error messages and `kiln doctor`:
//
//     CUDA_HOME: /opt/cuda-11 is CUDA 11.8, but Kiln needs 12 or later
#pragma once

#include "cuda/compile/toolkit/toolkit.hpp"

#include <cstdint>

namespace kiln::cuda {

enum class CompilerChoice : std::uint8_t { any, nvrtc, nvcc };

/// What a toolkit must be good for.
struct ToolkitNeeds {
    /// The folder in 'options.cuda.toolkit'. If it is set, no other is tried.
    std::optional<std::string> configured{};
    CompilerChoice compiler = CompilerChoice::any;
    /// The newest CUDA that the driver runs, if there is a driver.
    std::optional<int> driver_version{};
    /// Such as 90, if it is known.
    std::optional<int> architecture{};

    /// Whether nvcc is what compiles, if this toolkit is taken.
    bool uses_nvcc(const Toolkit& toolkit) const {
        return compiler == CompilerChoice::nvcc || toolkit.nvrtc.empty();
    }
};

struct ToolkitSearch {
    /// A place that had nothing, or a toolkit that was passed over.
    struct Rejection {
        std::string place;
        std::string reason;
        /// The place is a variable such as CUDA_HOME, which is set but leads to no usable toolkit.
        bool is_stale_variable = false;
    };

    std::optional<Toolkit> toolkit{};
    /// Where that was found.
    std::string place{};
    std::vector<Rejection> rejections{};
};

ToolkitSearch search_toolkit(const Machine& machine, const ToolkitNeeds& needs);

/// The toolkit whose nvcc may be used beside the one that was `chosen`: that one, or else the first
/// that has an nvcc. Absent if there is none, or only NVRTC is wanted.
std::optional<Toolkit> toolkit_with_nvcc(const Machine& machine, ToolkitNeeds needs,
                                         const Toolkit& chosen);

} // namespace kiln::cuda
