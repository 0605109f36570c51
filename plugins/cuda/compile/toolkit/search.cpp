#include "cuda/compile/toolkit/search.hpp"

#include "cuda/compile/toolkit/places.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kiln::cuda {
namespace {

/// Why the toolkit won't do, as words to follow its folder's name; empty if it will.
std::string objection_to(const Toolkit& toolkit, const ToolkitNeeds& needs) {
    constexpr int oldest_version = 12000;
    const int major = toolkit.version / 1000;
    if (toolkit.version == 0) {
        return "has nvcc, but no cuda.h that tells its version";
    }
    const std::string is = "is CUDA " + version_text(toolkit.version);
    if (toolkit.version < oldest_version) {
        return is + ", but Kiln needs 12 or later";
    }
    // Within a major version, a CUBIN of a newer toolkit runs on an older driver.
    if (needs.driver_version && major > *needs.driver_version / 1000) {
        return is + ", but the driver only runs CUDA " + version_text(*needs.driver_version);
    }
    if (const int gpu = needs.architecture.value_or(0); major >= 13 && gpu >= 50 && gpu < 75) {
        return fmt::format("{}, but only CUDA 12 compiles for sm_{}", is, gpu);
    }
    if (needs.compiler == CompilerChoice::nvrtc && toolkit.nvrtc.empty()) {
        return "has no NVRTC";
    }
    return needs.compiler == CompilerChoice::nvcc && toolkit.nvcc.empty() ? "has no nvcc" : "";
}

void search_place(const Machine& machine, const Place& place, const ToolkitNeeds& needs,
                  ToolkitSearch& search) {
    const std::vector<std::string> folders = place.folders();
    std::vector<Toolkit> toolkits;
    for (const std::string& folder : folders) {
        for (Toolkit& toolkit : toolkits_in(machine, folder)) {
            const auto is_the_same = [&](const Toolkit& known) {
                return known.root == toolkit.root && known.version == toolkit.version;
            };
            if (std::ranges::none_of(toolkits, is_the_same)) {
                toolkits.push_back(std::move(toolkit));
            }
        }
    }
    if (toolkits.empty()) {
        const char* const nothing =
            place.is_set_by_user ? "it is no absolute path" : "there is none";
        search.rejections.push_back(
            {place.name,
             folders.empty() ? nothing
                             : fmt::format("no NVRTC or nvcc is in {}", fmt::join(folders, ", ")),
             place.is_set_by_user});
    }
    std::ranges::stable_sort(toolkits, std::greater(), &Toolkit::version);
    for (Toolkit& toolkit : toolkits) {
        const std::string objection = objection_to(toolkit, needs);
        if (objection.empty()) {
            search.toolkit = std::move(toolkit);
            search.place = place.name;
            return;
        }
        const bool is_last = &toolkit == &toolkits.back();
        search.rejections.push_back(
            {place.name, toolkit.root + ' ' + objection, place.is_set_by_user && is_last});
    }
}

} // namespace

ToolkitSearch search_toolkit(const Machine& machine, const ToolkitNeeds& needs) {
    ToolkitSearch search;
    if (const std::optional<std::string>& folder = needs.configured) {
        search_place(machine, {"'options.cuda.toolkit'", [&] { return std::vector{*folder}; }},
                     needs, search);
        return search;
    }
    for (const Place& place : usual_places(machine)) {
        if (!search.toolkit) {
            search_place(machine, place, needs, search);
        }
    }
    return search;
}

std::optional<Toolkit> toolkit_with_nvcc(const Machine& machine, ToolkitNeeds needs,
                                         const Toolkit& chosen) {
    if (needs.compiler == CompilerChoice::nvrtc) {
        return std::nullopt;
    }
    needs.compiler = CompilerChoice::nvcc;
    return chosen.nvcc.empty() ? search_toolkit(machine, needs).toolkit : chosen;
}

} // namespace kiln::cuda
