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

/// A kernel of a real application, in the corpus.
struct ApplicationKernel {
    std::string name;
    std::string file;
    std::function<Workload(const kiln::Queue&)> prepare;
    std::map<std::string, kiln::Define> defines{};
};

/// Ten kernels of darktable, UFO and silx. They were chosen before any was timed.
std::vector<ApplicationKernel> application_kernels();

} // namespace bench
