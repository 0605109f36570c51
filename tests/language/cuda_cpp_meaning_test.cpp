#include "support/devices.hpp"
#include "support/self_checks.hpp"

using namespace test;

// The expected values in tests/kernels/cuda_cpp are those of CUDA's documentation. That a GPU
// passes too shows that they were read right.
TEST_CASE("CUDA C++ means the same on the GPU and on the host", "[language]") {
    FOR_EACH(cuda_cpp_subjects());
    const std::string topic = GENERATE("blocks", "warps", "numbers");
    run_self_checks(subject.device(),
                    subject.device().build("cuda_cpp/" + topic + ".cu",
                                           {.warnings_as_errors = subject.is_host()}),
                    kiln::grid({1, 1}, {16, 5}, 80 * sizeof(int)));
}

TEST_CASE("Every thread of a grid has its own place, before and after it waits", "[language]") {
    FOR_EACH(cuda_cpp_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Program program = subject.device().build(kiln::Source::from_text(R"(
        __global__ void k(unsigned* out, bool waits) {
            if (waits && threadIdx.z != 1) __syncwarp(__activemask());
            if (waits) __syncthreads();
            const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
            const unsigned at = block * 1024 + (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
            out[at] += at;
        })",
                                                                                 "places.cu"));
    for (const bool waits : {false, true}) {
        const auto out = queue.upload(std::vector<unsigned>(std::size_t{12} * 1024));
        queue.launch(program.kernel("k"), kiln::grid({2, 3, 2}, {8, 32, 4}), out, waits);
        CHECK((queue.download(out) == counting<unsigned>(out.size())));
    }
}
