#include "cuda/examination.hpp"

#include "cuda/compile/compiler.hpp"
#include "cuda/driver/api.hpp"

#include <fmt/core.h>

namespace kiln::cuda {
namespace {

/// Returns the driver's version, if it works.
std::optional<int> examine_driver(plugin::Findings& findings) {
    try {
        const int version = Driver::get().version;
        findings.add({.topic = "driver",
                      .subject = "cuda",
                      .detail = "it runs CUDA " + version_text(version)});
        return version;
    } catch (const plugin::Failure& failure) {
        const bool is_absent = failure.code == ErrorCode::unavailable;
        const char* fix = "reboot if the driver was just updated; else install it again";
        if (failure.native_code == CUDA_ERROR_STUB_LIBRARY) {
            fix = "take the toolkit's 'stubs' folder off LD_LIBRARY_PATH";
        } else if (failure.native_code == CUDA_ERROR_NO_DEVICE) {
            fix = "if the machine has an NVIDIA GPU, check CUDA_VISIBLE_DEVICES, and that "
                  "nvidia-smi lists it";
        } else if (is_absent) {
            fix = "if the machine has an NVIDIA GPU, install its driver; a container needs --gpus "
                  "all";
        }
        findings.add({.grade = is_absent ? Grade::note : Grade::problem,
                      .topic = "driver",
                      .subject = "cuda",
                      .detail = failure.message,
                      .fix = fix});
        return std::nullopt;
    }
}

void report_toolkit(const ToolkitSearch& search, const Toolkit& toolkit, const ToolkitNeeds& needs,
                    plugin::Findings& findings) {
    const bool uses_nvcc = needs.uses_nvcc(toolkit);
    findings.add({.topic = "toolkit",
                  .subject = toolkit.root,
                  .detail = fmt::format("CUDA {}, found through {}; it compiles with {}",
                                        version_text(toolkit.version), search.place,
                                        uses_nvcc ? toolkit.nvcc : toolkit.nvrtc)});
    if (!uses_nvcc && needs.compiler == CompilerChoice::any) {
        const std::optional<Toolkit> other = toolkit_with_nvcc(this_machine(), needs, toolkit);
        findings.add(
            {.grade = other ? Grade::ok : Grade::note,
             .topic = "toolkit",
             .subject = other ? other->root : toolkit.root,
             .detail =
                 other ? "CUDA C++ with host code or the system's headers goes to " + other->nvcc
                       : "there is no nvcc, so CUDA C++ can't have host code or the system's "
                         "headers",
             .fix = other ? "" : "if a program has those, install nvcc"});
    }
    if (!uses_nvcc && toolkit.builtins.empty()) {
        findings.add({.grade = Grade::problem,
                      .topic = "toolkit",
                      .subject = toolkit.root,
                      .detail = "libnvrtc-builtins is not beside NVRTC",
                      .fix = "install the toolkit again"});
    }
    if (toolkit.include_folders.empty()) {
        findings.add({.grade = Grade::note,
                      .topic = "toolkit",
                      .subject = toolkit.root,
                      .detail = "it has no headers, so CUDA C++ can't include cuda_fp16.h or CUB",
                      .fix = "install its runtime and CCCL packages too"});
    }
}

} // namespace

void examine_installation(const plugin::Host& host, std::optional<int> architecture,
                          plugin::Findings& findings) {
    const std::optional<int> driver_version = examine_driver(findings);
    const ToolkitNeeds needs = toolkit_needs(host, architecture, driver_version);
    const ToolkitSearch search = search_toolkit(this_machine(), needs);
    for (const auto& [place, reason, is_stale_variable] : search.rejections) {
        const bool is_wrong = is_stale_variable || (needs.configured && !search.toolkit);
        findings.add(
            {.grade = is_wrong ? Grade::problem : Grade::note,
             .topic = "toolkit",
             .subject = place,
             .detail = reason,
             .fix = is_wrong ? "point it at a toolkit that will do, or take it away" : ""});
    }
    if (search.toolkit) {
        report_toolkit(search, *search.toolkit, needs, findings);
    } else if (!needs.configured) {
        const int major = driver_version.value_or(0) / 1000;
        findings.add(
            {.grade = driver_version ? Grade::problem : Grade::note,
             .topic = "toolkit",
             .subject = "cuda",
             .detail = "there is no usable toolkit, so nothing compiles for CUDA",
             .fix = fmt::format("install a CUDA {} toolkit, or its NVRTC wheel with pip; or set "
                                "'options.cuda.toolkit'",
                                major >= 12 ? std::to_string(major) : "12 or 13")});
    }
}

} // namespace kiln::cuda
