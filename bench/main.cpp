#include "bench.hpp"
#include "options.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstdlib>

namespace bench {
namespace {

namespace fs = std::filesystem;

/// Holds every cache, the vendors' too, so that each run starts cold and leaves nothing behind.
class Scratch {
public:
    Scratch() {
        std::string name = fs::temp_directory_path() / "kiln-bench-XXXXXX";
        require(::mkdtemp(name.data()) != nullptr, "can't create " + name);
        path = name;
        // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started
        ::setenv("POCL_CACHE_DIR", (path / "pocl").c_str(), 1);
        ::setenv("CUDA_CACHE_PATH", (path / "cuda").c_str(), 1);
        // NOLINTEND(concurrency-mt-unsafe)
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    fs::path path;
};

kiln::Runtime make_runtime(const Options& options, const std::optional<fs::path>& cache) {
    kiln::Config config;
    config.device = options.device.empty() ? config.device : options.device;
    config.build = {};
    config.check = {};
    config.pool = {};
    config.workers = {};
    config.cache = {.dir = cache.value_or(config.cache.dir)};
    return kiln::Runtime(config);
}

std::unique_ptr<RawDevice> make_raw(const kiln::Device& device) {
#ifdef KILN_BENCH_CUDA
    if (device.backend() == "cuda") {
        return make_raw_cuda(device);
    }
#endif
#ifdef KILN_BENCH_OPENCL
    if (device.backend() == "opencl") {
        return make_raw_opencl(device);
    }
#endif
    throw std::runtime_error("there is no baseline for the backend " + device.backend());
}

std::vector<Benchmark> choose(const std::vector<std::string>& names) {
    std::vector<Benchmark> all;
    for (const auto list :
         {launch_benchmarks, memory_benchmarks, mandelbrot_benchmarks, build_benchmarks,
          front_end_benchmarks, scaling_benchmarks, discovery_benchmarks, translation_benchmarks,
          twin_benchmarks, algorithm_benchmarks, sweep_benchmarks, mpi_benchmarks, host_benchmarks,
          check_benchmarks, python_benchmarks}) {
        std::ranges::copy(list(), std::back_inserter(all));
    }
    const auto covers = [](const std::string& name, const Benchmark& row) {
        return (row.name + '/').starts_with(name + '/');
    };
    for (const std::string& name : names) {
        if (std::ranges::none_of(all, [&](const Benchmark& row) { return covers(name, row); })) {
            throw std::invalid_argument("there is no row called '" + name + "'; see --list");
        }
    }
    std::erase_if(all, [&](const Benchmark& row) {
        return !names.empty() && std::ranges::none_of(names, [&](const std::string& name) {
            return covers(name, row);
        });
    });
    return all;
}

void print_row(const std::string& name, const kiln::Device& device, const Measurement& result,
               bool as_json) {
    const double ratio = result.kiln / result.baseline;
    if (as_json) {
        nlohmann::ordered_json json;
        json["name"] = name;
        json["device"] = device.selector();
        json["device_name"] = device.name();
        json["unit"] = result.unit;
        json["kiln"] = result.kiln;
        json["baseline"] = result.baseline;
        json["baseline_name"] = result.baseline_name;
        json["ratio"] = ratio;
        if (!result.worst_shape.empty()) {
            json["worst_shape"] = result.worst_shape;
            json["worst_ratio"] = result.worst_ratio;
        }
        fmt::print("{}\n", json.dump());
    } else {
        fmt::print("{:<28} {:<9} {:<4} {:>9.3f} {:>9.3f} {:>6.3f}  {}\n", name, device.selector(),
                   result.unit, result.kiln, result.baseline, ratio, result.baseline_name);
        if (!result.worst_shape.empty()) {
            fmt::print("{:<63} {:>6.3f}  {}\n", "  its worst", result.worst_ratio,
                       result.worst_shape);
        }
    }
    static_cast<void>(std::fflush(stdout));
}

int run_rows(const std::vector<Benchmark>& rows, const Options& options) {
    const Scratch scratch;
    const kiln::Runtime runtime = make_runtime(options, scratch.path / "kiln");
    // The host has no vendor's API to be compared with, so it has only its own rows.
    const bool is_host = runtime.device().backend() == "host";
    Setup setup{runtime,      runtime.device(), is_host ? nullptr : make_raw(runtime.device()),
                scratch.path, options.seed,     options.shapes};
    if (!options.json) {
        fmt::print("{}\n{:<28} {:<9} {:<4} {:>9} {:>9} {:>6}  {}\n", setup.device.name(), "name",
                   "device", "unit", "kiln", "baseline", "ratio", "baseline_name");
    }
    int status = 0;
    for (const Benchmark& row : rows) {
        const bool is_host_row = row.name.starts_with("host");
        try {
            if (is_host && !is_host_row && !row.name.starts_with("check")) {
                throw Skipped("the host backend has only the rows host/* and check/*");
            }
            const Measurement result = row.run(setup);
            print_row(row.name, is_host_row ? runtime.device("host") : setup.device, result,
                      options.json);
        } catch (const Skipped& reason) {
            fmt::print(stderr, "{} was skipped: {}\n", row.name, reason.what());
        } catch (const std::exception& error) {
            fmt::print(stderr, "{} failed: {}\n", row.name, error.what());
            status = 1;
        }
    }
    return status;
}

int run(const Options& options) {
    if (!options.warm_build.empty()) {
        const kiln::Device device = make_runtime(options, std::nullopt).device();
        fmt::print("{}\n", time_warm_build(options.warm_build[0], device, options.warm_build[1]));
        return 0;
    }
    if (!options.time_kernel.empty()) {
        const Scratch scratch;
        fmt::print("{}\n", time_simulated_kernel(options.time_kernel,
                                                 make_runtime(options, scratch.path).device()));
        return 0;
    }
    const std::vector<Benchmark> rows = choose(options.names);
    if (!options.list) {
        return run_rows(rows, options);
    }
    for (const Benchmark& row : rows) {
        fmt::print("{}\n", row.name);
    }
    return 0;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    const bench::Options options = bench::parse_command_line(argc, argv);
    return options.exit_status ? *options.exit_status : bench::run(options);
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "kiln-bench: %s\n", error.what()));
    const bool wrong_call = dynamic_cast<const std::invalid_argument*>(&error) != nullptr ||
                            dynamic_cast<const kiln::ConfigError*>(&error) != nullptr;
    return wrong_call ? 2 : 1;
}
