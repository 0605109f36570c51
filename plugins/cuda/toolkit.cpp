#include "cuda/toolkit.hpp"

#include "cuda/driver.hpp"
#include "shared/text.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace kiln::cuda {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t oldest_major_version = 12;
/// Asking for each name is much quicker than listing a folder of system libraries.
constexpr std::size_t newest_major_version = 19;

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

/// NVRTC asks the system for its built-ins by name, and ignores the ones beside it.
fs::path builtins_in(const fs::path& folder, std::size_t major) {
    constexpr int last_minor = 20;
    for (int minor = last_minor; minor >= 0; --minor) {
        if (fs::path file = folder / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
            is_there(file)) {
            return file;
        }
    }
    return {};
}

/// The newest NVRTC below `root` whose major version is at most `newest`.
std::optional<Toolkit> toolkit_in(const fs::path& root, std::size_t newest) {
    for (const char* name : {"lib64", "lib", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu"}) {
        const fs::path folder = root / name;
        for (std::size_t major = is_there(folder) ? newest : 0; major >= oldest_major_version;
             --major) {
            Toolkit toolkit{.nvrtc = folder / fmt::format("libnvrtc.so.{}", major),
                            .major_version = major};
            if (!is_there(toolkit.nvrtc)) {
                continue;
            }
            toolkit.builtins = builtins_in(folder, major);
            for (const char* headers : {"include", "include/cccl"}) {
                if (is_there(root / headers)) {
                    toolkit.include_folders.push_back(root / headers);
                }
            }
            return toolkit;
        }
    }
    return std::nullopt;
}

std::vector<std::string> usual_roots() {
    std::vector<std::string> roots;
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
        const char* const root = std::getenv(variable); // NOLINT(concurrency-mt-unsafe)
        if (root != nullptr && *root == '/') {
            roots.emplace_back(root);
        }
    }
    roots.insert(roots.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
    return roots;
}

} // namespace

Toolkit find_toolkit(const std::optional<std::string>& configured,
                     std::optional<int> driver_version) {
    const std::size_t newest =
        driver_version ? static_cast<std::size_t>(*driver_version / 1000) : newest_major_version;
    std::vector<std::string> tried;
    for (const std::string& root : configured ? std::vector{*configured} : usual_roots()) {
        if (const auto toolkit = toolkit_in(root, newest)) {
            return *toolkit;
        }
        const auto too_new = toolkit_in(root, newest_major_version);
        tried.push_back(
            too_new ? fmt::format("{} (it is CUDA {}, but the driver only runs CUDA {})", root,
                                  too_new->major_version, version_text(driver_version.value_or(0)))
                    : root);
    }
    const std::string problem = fmt::format("no usable NVRTC of CUDA {} or later is in {}",
                                            oldest_major_version, fmt::join(tried, ", "));
    if (configured) {
        plugin::fail(ErrorCode::invalid_config, "'options.cuda.toolkit' is wrong: " + problem);
    }
    plugin::fail(ErrorCode::unavailable,
                 problem + "; install a CUDA toolkit, or set 'options.cuda.toolkit'");
}

} // namespace kiln::cuda
