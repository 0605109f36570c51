#include "bench.hpp"
#include "opencl_device_id.hpp"

#define BOOST_COMPUTE_USE_OFFLINE_CACHE
#include <boost/compute/command_queue.hpp>
#include <boost/compute/program.hpp>

namespace bench {

double time_boost_compute_build(const kiln::Device& device, const std::string& source) {
    namespace compute = boost::compute;
    const compute::device own(opencl_device_id(ordinal_of(device)));
    const compute::context context(own);
    compute::command_queue queue(context, own);
    const compute::buffer x(context, sizeof(float));
    float value = 3;
    queue.enqueue_write_buffer(x, 0, sizeof value, &value);

    compute::kernel kernel;
    const double time = milliseconds_of([&] {
        kernel = compute::program::build_with_source(source, context).create_kernel("saxpy");
    });

    kernel.set_args(2.0f, x, x, 1);
    queue.enqueue_1d_range_kernel(kernel, 0, 1, 1);
    queue.enqueue_read_buffer(x, 0, sizeof value, &value);
    require(value == 9, "Boost.Compute's result");
    return time;
}

} // namespace bench
