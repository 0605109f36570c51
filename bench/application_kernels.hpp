#pragma once

#include <kiln/kiln.hpp>

#include <functional>

namespace bench {

/// One launch with its data.
struct Workload {
    kiln::Range range;
    std::vector<kiln::Argument> arguments;
    /// What the kernel has computed.
    std::function<std::vector<float>()> result;
};

/// How large the data is. The defaults suit a GPU.
struct Sizes {
    /// A photograph's.
    int width = 4096;
    int height = 3072;
    /// The projections of a scan, and the pixels of each.
    int scan = 1024;
    /// The side of the picture for the costliest filter.
    int patch = 512;
};

/// A kernel of a real application, in the corpus.
struct ApplicationKernel {
    std::string name;
    std::string file;
    std::function<Workload(const kiln::Queue&, const Sizes&)> prepare;
    std::map<std::string, kiln::Define> defines{};
};

/// Ten kernels of darktable, UFO and silx. They were chosen before any was timed.
std::vector<ApplicationKernel> application_kernels();

/// The file of such a kernel. Throws Skipped if it hasn't been fetched.
std::filesystem::path corpus_file(const ApplicationKernel& kernel);

/// Whether two devices computed the same, within a relative error. Their compilers may fuse other
/// products, so the last bits may differ.
bool agree(const std::vector<float>& actual, const std::vector<float>& expected, double tolerance);

} // namespace bench
