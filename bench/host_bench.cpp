// The host backend against an OpenCL driver for the same cores, both through Kiln.
#include "application_kernels.hpp"
#include "bench.hpp"
#include "stopwatch.hpp"

#include <algorithm>
#include <random>

namespace bench {
namespace {

/// Large enough to leave the caches of a core, and small enough for the slowest driver.
constexpr Sizes cpu_sizes{.width = 1024, .height = 1024, .scan = 256, .patch = 32};

struct Rivals {
    kiln::Device host;
    kiln::Device driver;
    std::string name;
};

Rivals rivals_of(const Setup& setup) {
    const std::vector<kiln::Device> drivers = setup.runtime.devices("opencl:cpu");
    if (setup.device.type() != kiln::DeviceType::cpu || drivers.empty() ||
        setup.runtime.devices("host").empty()) {
        throw Skipped("it needs --device host, and an OpenCL driver for the CPU");
    }
    const kiln::Device driver = setup.device.backend() == "opencl" ? setup.device : drivers.front();
    return {setup.runtime.device("host"), driver, "OpenCL " + driver.info().driver};
}

kiln::Buffer<float> noise(const kiln::Queue& queue, int count) {
    std::minstd_rand random(3);
    std::vector<float> values(static_cast<std::size_t>(count));
    std::ranges::generate(values, [&] { return std::uniform_real_distribution<float>()(random); });
    return queue.upload(values);
}

Workload with_result(kiln::Range range, std::vector<kiln::Argument> arguments,
                     const kiln::Queue& queue, const kiln::Buffer<float>& out) {
    return {range, std::move(arguments), [=] { return queue.download(out); }};
}

Workload saxpy_work(const kiln::Queue& queue, const Sizes& /*size*/) {
    constexpr int count = 1 << 20;
    const kiln::Buffer<float> y = noise(queue, count);
    return with_result({.global = count}, {0.5f, noise(queue, count), y}, queue, y);
}

Workload mandelbrot_work(const kiln::Queue& queue, const Sizes& /*size*/) {
    constexpr int side = 512;
    const auto pixels = queue.allocate<kiln::Vec<std::uint8_t, 4>>(std::size_t{side} * side);
    return {{.global = {side, side}}, {pixels, side, side, -0.5f, 0.0f, 3.0f / side, 256}, [=] {
                const auto bytes = queue.download(pixels.as<std::uint8_t>());
                return std::vector<float>(bytes.begin(), bytes.end());
            }};
}

Workload stencil_work(const kiln::Queue& queue, const Sizes& size) {
    const int cells = (size.width + 2) * (size.height + 2);
    const kiln::Buffer<float> out = noise(queue, cells);
    return with_result({.global = {size.width, size.height}},
                       {noise(queue, cells), out, size.width + 2}, queue, out);
}

Workload matmul_work(const kiln::Queue& queue, const Sizes& /*size*/) {
    constexpr int n = 512;
    const kiln::Buffer<float> c = noise(queue, n * n);
    return with_result({{n, n}, {16, 16}}, {noise(queue, n * n), noise(queue, n * n), c, n}, queue,
                       c);
}

Workload reduce_work(const kiln::Queue& queue, const Sizes& /*size*/) {
    constexpr int count = 1 << 20;
    constexpr int group = 256;
    const kiln::Buffer<float> sums = noise(queue, count / group);
    return with_result({count, group}, {noise(queue, count), sums, kiln::local<float>(group)},
                       queue, sums);
}

/// Those of this project, whose files have no folder, and then those of the applications.
std::vector<ApplicationKernel> cpu_kernels() {
    std::vector<ApplicationKernel> kernels{
        {"saxpy", "saxpy.cl", saxpy_work},
        {"mandelbrot", "mandelbrot.cl", mandelbrot_work, {{"REAL", "float"}, {"SAMPLES", 1}}},
        {"stencil", "stencil.cl", stencil_work},
        {"matmul", "tiled_product.cl", matmul_work},
        {"reduce", "tree_reduction.cl", reduce_work}};
    std::ranges::move(application_kernels(), std::back_inserter(kernels));
    return kernels;
}

kiln::Source source_of(const ApplicationKernel& kernel) {
    const bool is_own = kernel.file.find('/') == std::string::npos;
    return is_own ? kiln::Source(kernel.file) : kiln::Source(corpus_file(kernel));
}

bool results_agree(const ApplicationKernel& kernel, const std::vector<float>& first,
                   const std::vector<float>& second) {
    // A fused product can move a point across the edge of the Mandelbrot set.
    return agree(first, second, kernel.name == "mandelbrot" ? 1e-2 : 1e-4);
}

/// One kernel on one device.
class TimedKernel {
public:
    TimedKernel(const kiln::Device& device, const ApplicationKernel& kernel,
                kiln::BuildOptions options = {})
        : queue_(device.queue()), workload_(kernel.prepare(queue_, cpu_sizes)) {
        options.defines = kernel.defines;
        kernel_ = device.build(source_of(kernel), options).kernel(kernel.name);
    }

    /// The milliseconds for one of `launches` in a row.
    double time(int launches) const {
        return milliseconds_of([&] {
                   for (int count = 0; count < launches; ++count) {
                       queue_.launch(kernel_, workload_.range, workload_.arguments);
                   }
                   queue_.finish();
               }) /
               launches;
    }

    std::vector<float> result() const { return workload_.result(); }

private:
    kiln::Queue queue_;
    Workload workload_;
    kiln::Kernel kernel_;
};

/// Measures each kernel once, however many rows ask.
Measurement against_driver(Setup& setup, const ApplicationKernel& kernel) {
    static std::map<std::string, Measurement> measured;
    if (!measured.contains(kernel.name)) {
        const Rivals rivals = rivals_of(setup);
        const TimedKernel host(rivals.host, kernel);
        const TimedKernel driver(rivals.driver, kernel);
        host.time(1);
        driver.time(1);
        std::string name = rivals.name;
        if (!results_agree(kernel, host.result(), driver.result())) {
            // A driver may be wrong. A debug build runs the kernel just as it was written.
            const TimedKernel plain(rivals.host, kernel, {.debug = true});
            plain.time(1);
            require(results_agree(kernel, host.result(), plain.result()),
                    "the result of " + kernel.name);
            name += ", whose result differs";
        }
        // A sample takes at least some milliseconds, or waking the threads would be most of it.
        const int launches =
            static_cast<int>(10 / std::max({host.time(1), driver.time(1), 0.1})) + 1;
        measured[kernel.name] = compare(
            "ms", name, 7, [&] { return host.time(launches); },
            [&] { return driver.time(launches); });
    }
    return measured[kernel.name];
}

Measurement mean_against_driver(Setup& setup) {
    std::vector<Measurement> rows;
    for (const ApplicationKernel& kernel : cpu_kernels()) {
        rows.push_back(against_driver(setup, kernel));
    }
    return geometric_mean_of(rows);
}

/// An empty kernel, each launch of which is waited for if `batch` is 1.
Measurement empty_launch(Setup& setup, int batch) {
    const auto timer_for = [&](const kiln::Device& device) {
        return
            [batch, queue = device.queue(),
             kernel =
                 device.build(kiln::Source::from_text("kernel void nothing(global int* unused) {}"))
                     .kernel("nothing"),
             unused = device.queue().allocate<int>(1)] {
                constexpr int launches = 2000;
                const double time = milliseconds_of([&] {
                    for (int count = 1; count <= launches; ++count) {
                        queue.launch(kernel, {.global = 1}, unused);
                        if (count % batch == 0) {
                            queue.finish();
                        }
                    }
                });
                return time * 1e3 / launches;
            };
    };
    const Rivals rivals = rivals_of(setup);
    return compare("us", rivals.name, 21, timer_for(rivals.host), timer_for(rivals.driver));
}

/// From a source that no cache has seen to the first result of one of its kernels.
Measurement first_result(Setup& setup, const ApplicationKernel& kernel) {
    constexpr Sizes small{.width = 256, .height = 16, .scan = 32, .patch = 16};
    std::map<std::string, std::vector<float>> results;
    const auto time_on = [&](const kiln::Device& device) {
        static int builds = 0;
        const kiln::Queue queue = device.queue();
        const Workload workload = kernel.prepare(queue, small);
        // A driver may look its cache up by the preprocessed text, so a macro isn't enough.
        const kiln::Source source = kiln::Source::join(
            {source_of(kernel),
             kiln::Source::from_text("constant int seed = " + std::to_string(++builds) + ';')});
        const double time = milliseconds_of([&] {
            const kiln::Program program = device.build(source, {.defines = kernel.defines});
            queue.launch(program.kernel(kernel.name), workload.range, workload.arguments);
            queue.finish();
        });
        results[device.backend()] = workload.result();
        return time;
    };
    const Rivals rivals = rivals_of(setup);
    // With no cache, no binary is stored later, while the other side is being timed.
    kiln::Config uncached = setup.runtime.config();
    uncached.cache.enabled = false;
    const kiln::Runtime runtime(uncached);
    Measurement result = compare(
        "ms", rivals.name, 7, [&] { return time_on(runtime.device("host")); },
        [&] { return time_on(runtime.device(rivals.driver.selector())); });
    require(results_agree(kernel, results["host"], results["opencl"]),
            "the two results of " + kernel.name + " differ");
    return result;
}

} // namespace

std::vector<Benchmark> host_benchmarks() {
    std::vector<Benchmark> rows;
    for (const ApplicationKernel& kernel : cpu_kernels()) {
        rows.push_back(
            {"host/" + kernel.name, [=](Setup& setup) { return against_driver(setup, kernel); }});
    }
    rows.push_back({"host", mean_against_driver});
    rows.push_back({"host/launch", [](Setup& setup) { return empty_launch(setup, 1); }});
    rows.push_back({"host/launch/queued", [](Setup& setup) { return empty_launch(setup, 1000); }});
    for (const ApplicationKernel& kernel : cpu_kernels()) {
        rows.push_back({"host/build-cold/" + kernel.name,
                        [=](Setup& setup) { return first_result(setup, kernel); }});
    }
    return rows;
}

} // namespace bench
