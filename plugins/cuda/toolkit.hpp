#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kiln::cuda {

/// The files of one CUDA toolkit. Finding them loads none.
struct Toolkit {
    std::filesystem::path nvrtc;
    /// Empty if there is none beside NVRTC.
    std::filesystem::path builtins{};
    std::vector<std::filesystem::path> include_folders{};
    /// From the library's name.
    std::size_t major_version = 0;
};

/// The `configured` toolkit, else the first in the usual places that the driver can run; any, if
/// there is no `driver_version`. Throws a Failure that lists the places tried.
Toolkit find_toolkit(const std::optional<std::string>& configured,
                     std::optional<int> driver_version);

} // namespace kiln::cuda
