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

std::function<double()> boost_compute_launches(const kiln::Device& device,
                                               const std::string& source, int count, int items) {
    namespace compute = boost::compute;
    const compute::device own(opencl_device_id(ordinal_of(device)));
    const compute::context context(own);
    compute::program program = compute::program::create_with_source(source, context);
    program.build();
    const auto size = static_cast<std::size_t>(items);
    return [=, queue = compute::command_queue(context, own),
            kernel = program.create_kernel("saxpy")]() mutable {
        std::vector<float> host(size, 1);
        const compute::buffer x(context, size * sizeof(float));
        const compute::buffer y(context, size * sizeof(float));
        queue.enqueue_write_buffer(x, 0, x.size(), host.data());
        queue.enqueue_write_buffer(y, 0, y.size(), host.data());
        const double time = milliseconds_of([&] {
            for (int round = 0; round < count; ++round) {
                kernel.set_args(static_cast<float>(round), x, y, items);
                queue.enqueue_1d_range_kernel(kernel, 0, size, size);
            }
            queue.finish();
        });
        queue.enqueue_read_buffer(y, 0, y.size(), host.data());
        const int sum = 1 + (count * (count - 1) / 2);
        require(host == std::vector(size, static_cast<float>(sum)), "Boost.Compute's sum");
        return time * 1e3 / count;
    };
}

} // namespace bench
