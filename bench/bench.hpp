#pragma once

#include "raw_device.hpp"

#include <kiln/kiln.hpp>

#include <functional>

namespace bench {

/// What every benchmark is given.
struct Setup {
    kiln::Runtime runtime;
    kiln::Device device;
    std::unique_ptr<RawDevice> raw;
    /// Removed at the end.
    std::filesystem::path scratch;
    /// For the rows `sweep/*`: what draws their shapes, and whether each shape gets a line.
    std::uint64_t seed = 1;
    bool lists_shapes = false;
};

struct Measurement {
    std::string unit;
    std::string baseline_name;
    double kiln;
    double baseline;
    /// For a mean over shapes: the one with the highest ratio, and that ratio.
    std::string worst_shape{};
    double worst_ratio = 0;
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
std::vector<Benchmark> memory_benchmarks();
std::vector<Benchmark> mandelbrot_benchmarks();
std::vector<Benchmark> algorithm_benchmarks();
std::vector<Benchmark> mpi_benchmarks();
std::vector<Benchmark> build_benchmarks();
std::vector<Benchmark> check_benchmarks();
std::vector<Benchmark> discovery_benchmarks();
std::vector<Benchmark> front_end_benchmarks();
std::vector<Benchmark> host_benchmarks();
std::vector<Benchmark> python_benchmarks();
std::vector<Benchmark> scaling_benchmarks();
std::vector<Benchmark> sweep_benchmarks();
std::vector<Benchmark> translation_benchmarks();
std::vector<Benchmark> twin_benchmarks();

/// One side of `build-warm`, which needs a new process for each sample. Returns milliseconds.
double time_warm_build(const std::string& side, const kiln::Device& device,
                       const std::string& file);
double time_boost_compute_build(const kiln::Device& device, const std::string& source);

/// The baseline of a `check/oclgrind` row, for a process that runs under Oclgrind.
double time_simulated_kernel(const std::string& name, const kiln::Device& device);

/// A function that makes `count` launches of saxpy, and returns the microseconds for one.
std::function<double()> boost_compute_launches(const kiln::Device& device,
                                               const std::string& source, int count, int items);

/// Throws Skipped unless python3 has that package.
void require_python_package(const std::string& name);
/// The words that run a script of bench/kernels on a source. Throws Skipped if there is no CuPy.
std::vector<std::string> cupy_command(const Setup& setup, const std::string& script,
                                      const std::string& source,
                                      const std::vector<std::string>& arguments = {});
/// Runs a command with this run's caches, and returns what it prints, or the number that it prints.
std::string text_from(const Setup& setup, const std::vector<std::string>& command);
double number_from(const Setup& setup, const std::vector<std::string>& command);

/// The medians of the two sides, which take turns at going first, after a round that is not
/// counted.
Measurement compare(std::string unit, std::string baseline_name, int rounds,
                    const std::function<double()>& kiln, const std::function<double()>& baseline);

/// Of rows that have one unit and one baseline.
Measurement geometric_mean_of(const std::vector<Measurement>& rows);

/// The device's milliseconds for one launch, out of a few in a row.
template <class Launch> double device_time(const kiln::Queue& queue, const Launch& launch) {
    constexpr int launches = 5;
    // The first keeps the device busy while the others are queued.
    launch();
    const kiln::Event start = queue.record();
    for (int count = 0; count < launches; ++count) {
        launch();
    }
    return kiln::elapsed(start, queue.record()).count() * 1e3 / launches;
}

/// A file of the build or install that this program belongs to.
std::filesystem::path product_file(const std::string& name);

/// The extension of the source that Kiln gets: that of the baseline, or with `translated` that of
/// OpenCL C, where that is another.
std::string kiln_extension(const Setup& setup, bool translated);

/// Throws unless a result is right.
void require(bool right, const std::string& what);

/// Creates the folders on the way too, and returns `file`.
std::filesystem::path write_text(const std::filesystem::path& file, const std::string& text);

/// A file of bench/kernels or samples/kernels.
std::string embedded_text(const std::string& name);

} // namespace bench
