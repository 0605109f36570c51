#include "libraries/library.hpp"

namespace bench {

std::unique_ptr<Library> library_for(const Setup& setup) {
#ifdef KILN_BENCH_CUDA
    if (setup.device.backend() == "cuda") {
        return make_nvidia_library(setup.device.queue());
    }
#endif
#ifdef KILN_BENCH_OPENCL
    if (setup.device.backend() == "opencl") {
        return make_opencl_library(setup.device.queue());
    }
#endif
    throw Skipped("there is no library to compare with on " + setup.device.backend());
}

} // namespace bench
