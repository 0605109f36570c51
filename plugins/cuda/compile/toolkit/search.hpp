#pragma once

#include "cuda/compile/toolkit/toolkit.hpp"

#include <cstdint>

namespace kiln::cuda {

enum class CompilerChoice : std::uint8_t { any, nvrtc, nvcc };

/// What a toolkit must be good for.
struct ToolkitNeeds {
    /// If it is set, no other folder is tried.
    std::optional<std::string> configured{};
    CompilerChoice compiler = CompilerChoice::any;
    /// The newest CUDA that the driver runs, if there is a driver.
    std::optional<int> driver_version{};
    /// Such as 90, if it is known.
    std::optional<int> architecture{};

    /// Whether nvcc is what compiles, if this toolkit is taken.
    bool means_nvcc(const Toolkit& toolkit) const {
        return compiler == CompilerChoice::nvcc || toolkit.nvrtc.empty();
    }
};

struct ToolkitSearch {
    /// A place that had nothing, or a toolkit that was passed over.
    struct Rejection {
        std::string place;
        std::string reason;
        /// An environment variable pointed there.
        bool is_stale = false;
    };

    std::optional<Toolkit> toolkit{};
    /// Where that was found.
    std::string place{};
    std::vector<Rejection> rejections{};
};

/// The newest toolkit that will do, of the first place that has one.
ToolkitSearch search_toolkit(const Machine& machine, const ToolkitNeeds& needs);

} // namespace kiln::cuda
