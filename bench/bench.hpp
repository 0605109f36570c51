#pragma once

#include "raw_device.hpp"

#include <kiln/kiln.hpp>

#include <chrono>
#include <functional>

namespace bench {

/// What every benchmark is given.
struct Setup {
    kiln::Runtime runtime;
    kiln::Device device;
    std::unique_ptr<RawDevice> raw;
    /// Removed at the end.
    std::filesystem::path scratch;
};

struct Measurement {
    std::string unit;
    std::string baseline_name;
    double kiln;
    double baseline;
};

struct Benchmark {
    std::string name;
    std::function<Measurement(Setup&)> run;
};

/// Thrown by a benchmark that can't run here.
class Skipped : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::vector<Benchmark> launch_benchmarks();
std::vector<Benchmark> build_benchmarks();
std::vector<Benchmark> discovery_benchmarks();
std::vector<Benchmark> translation_benchmarks();

/// One side of `build-warm`, which needs a new process for each sample. Returns milliseconds.
double time_warm_build(const std::string& side, const kiln::Device& device,
                       const std::string& file);
double time_boost_compute_build(const kiln::Device& device, const std::string& source);

/// The medians of the two sides, which take turns at going first, after a round that is not
/// counted.
Measurement compare(std::string unit, std::string baseline_name, int rounds,
                    const std::function<double()>& kiln, const std::function<double()>& baseline);

template <class Work> double milliseconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

/// The extension of the source that Kiln gets: that of the baseline, or with `translated` that of
/// OpenCL C, where that is another.
std::string kiln_extension(const Setup& setup, bool translated);

/// Throws unless a result is right.
void require(bool right, const std::string& what);

/// A file of bench/kernels or samples/kernels.
std::string embedded_text(const std::string& name);

} // namespace bench
