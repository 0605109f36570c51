// The rows python/*: Kiln's Python package against CuPy on CUDA, and against PyOpenCL on OpenCL.
// kernels/python_rows.py times both sides in one process.
#include "bench.hpp"

#include <sstream>

namespace bench {
namespace {

/// The words that run a script on the device, with saxpy in the language of its backend.
std::vector<std::string> python_command(const Setup& setup, const std::string& script,
                                        const std::string& what) {
    const bool is_cuda = setup.device.backend() == "cuda";
    require_python_package("kiln");
    require_python_package(is_cuda ? "cupy" : "pyopencl");
    const std::string source = is_cuda ? "bench_saxpy.cu" : "bench_saxpy.cl";
    return {"python3",
            write_text(setup.scratch / script, embedded_text(script)).string(),
            what,
            write_text(setup.scratch / source, "#define SEED 0\n" + embedded_text(source)).string(),
            setup.device.selector(),
            setup.device.name()};
}

std::string peer_of(const Setup& setup) {
    return setup.device.backend() == "cuda" ? "CuPy" : "PyOpenCL";
}

Benchmark in_one_process(const std::string& row) {
    return {"python/" + row, [row](const Setup& setup) {
                Measurement result{"us", peer_of(setup), 0, 0};
                std::istringstream times(
                    text_from(setup, python_command(setup, "python_rows.py", row)));
                if (!(times >> result.kiln >> result.baseline)) {
                    throw Skipped(result.baseline_name + " has no such row");
                }
                return result;
            }};
}

/// Each sample is a new process. The round that isn't counted fills the caches.
Measurement time_python_start(const Setup& setup) {
    const auto side = [&](const std::string& name) {
        return [&setup, command = python_command(setup, "python_start.py", name)] {
            return number_from(setup, command);
        };
    };
    return compare("ms", peer_of(setup), 7, side("Kiln"), side(peer_of(setup)));
}

} // namespace

std::vector<Benchmark> python_benchmarks() {
    return {in_one_process("launch"),
            in_one_process("launch/by-name"),
            in_one_process("launch/peers-arrays"),
            in_one_process("sum"),
            in_one_process("sum/queued"),
            {"python/first-result", time_python_start}};
}

} // namespace bench
