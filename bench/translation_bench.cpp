#include "application_kernels.hpp"
#include "bench.hpp"

#include <cmath>

namespace bench {
namespace {

/// The same GPU as NVIDIA's OpenCL sees it.
kiln::Device opencl_twin(const Setup& setup) {
    if (setup.device.backend() == "cuda") {
        for (const kiln::Device& device : setup.runtime.devices("opencl")) {
            if (device.uuid() == setup.device.uuid()) {
                return device;
            }
        }
    }
    throw Skipped("it needs a CUDA device that NVIDIA's OpenCL has too");
}

/// One side of a comparison.
class Contender {
public:
    Contender(const kiln::Device& device, const ApplicationKernel& kernel)
        : queue_(device.queue()), workload_(kernel.prepare(queue_, {})) {
        // CUDA rounds these correctly by default, and NVIDIA's OpenCL doesn't.
        const kiln::BuildOptions options{
            .defines = kernel.defines,
            .raw_options = {{"opencl", {"-cl-fp32-correctly-rounded-divide-sqrt"}}}};
        kernel_ = device.build(corpus_file(kernel), options).kernel(kernel.name);
    }

    double operator()() const {
        return device_time(queue_,
                           [&] { queue_.launch(kernel_, workload_.range, workload_.arguments); });
    }

    std::vector<float> result() const { return workload_.result(); }

private:
    kiln::Queue queue_;
    Workload workload_;
    kiln::Kernel kernel_;
};

/// Measures each kernel once, however many rows ask.
Measurement translated(Setup& setup, const ApplicationKernel& kernel) {
    static std::map<std::string, Measurement> measured;
    if (!measured.contains(kernel.name)) {
        const Contender opencl(opencl_twin(setup), kernel);
        const Contender cuda(setup.device, kernel);
        const Measurement result = compare("ms", "NVIDIA OpenCL", 11, cuda, opencl);
        require(agree(cuda.result(), opencl.result(), 1e-5),
                "the two results of " + kernel.name + " differ");
        measured[kernel.name] = result;
    }
    return measured[kernel.name];
}

Measurement geometric_mean(Setup& setup) {
    std::vector<Measurement> rows;
    for (const ApplicationKernel& kernel : application_kernels()) {
        rows.push_back(translated(setup, kernel));
    }
    return geometric_mean_of(rows);
}

Measurement prime_range(Setup& setup) {
    const bool is_gpu = setup.device.type() == kiln::DeviceType::gpu;
    const int round = is_gpu ? 1 << 26 : 1 << 22;
    const int prime = is_gpu ? 67'108'859 : 4'194'301;
    const kiln::Queue queue = setup.device.queue();
    const kiln::Kernel kernel = setup.device.build("saxpy.cl").kernel("saxpy");
    const auto x = queue.upload(std::vector(static_cast<std::size_t>(round), 1.0f));
    const auto y = queue.upload(std::vector(x.size(), 0.0f));
    int launches = 0;
    const auto time = [&](int items) {
        return device_time(queue, [&] {
            queue.launch(kernel, {.global = items}, 1, x, y);
            ++launches;
        });
    };
    Measurement result = compare(
        "ms", "Kiln on a power of two", 31, [&] { return time(prime); },
        [&] { return time(round); });
    std::vector<float> expected(static_cast<std::size_t>(prime), static_cast<float>(launches));
    expected.resize(y.size(), static_cast<float>(launches) / 2);
    require(queue.download(y) == expected, "the sums");
    return result;
}

} // namespace

std::vector<Benchmark> translation_benchmarks() {
    std::vector<Benchmark> rows{{"prime-range", prime_range}};
    for (const ApplicationKernel& kernel : application_kernels()) {
        rows.push_back(
            {"translated/" + kernel.name, [=](Setup& setup) { return translated(setup, kernel); }});
    }
    rows.push_back({"translated", geometric_mean});
    return rows;
}

} // namespace bench
