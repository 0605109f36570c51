#pragma once

#include "cuda/compile/toolkit/machine.hpp"

namespace kiln::cuda {

/// The files of one CUDA toolkit. Finding them loads no library and starts no program.
struct Toolkit {
    std::string root;
    /// Such as 12090 for 12.9.
    int version = 0;
    /// The paths of libnvrtc, libnvrtc-builtins and nvcc. Each is empty if the toolkit lacks it.
    std::string nvrtc{};
    std::string builtins{};
    std::string nvcc{};
    std::vector<std::string> include_folders{};
};

/// The toolkits in a folder, in any of the layouts of NVIDIA's installers, Debian, conda and the
/// pip wheels. The folder may also be a toolkit's folder of programs or of libraries.
std::vector<Toolkit> toolkits_in(const Machine& machine, std::string folder);

/// "13.0" for 13000.
std::string version_text(int version);

} // namespace kiln::cuda
