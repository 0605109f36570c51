#include "support/devices.hpp"

#include <kiln/opencl.hpp>

#include <future>
#include <thread>

using namespace test;

TEST_CASE("OpenCL handles go out, and a program's own come in with no copy", "[device]") {
    FOR_EACH(opencl_drivers());
    const kiln::Device device = subject.device(kiln::Runtime(kiln::Config::defaults()));
    if (subject.is_cuda()) {
        CHECK_THROWS_WITH(kiln::opencl::context(device), has("cuda:0 has no handles of opencl"));
        return;
    }
    cl_device_id id = kiln::opencl::device(device);
    cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
    kiln::opencl::use_context(device, context);
    CHECK(kiln::opencl::context(device) == context);
    CHECK_THROWS_WITH(kiln::opencl::use_context(device, context), has("has a context already"));

    const std::size_t step = device.limits().slice_alignment / sizeof(float);
    std::vector<float> values(3 * step, 1);
    const cl_buffer_region region{step * sizeof(float), 2 * step * sizeof(float)};
    cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float),
                                  values.data(), nullptr);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
    cl_command_queue raw_queue = clCreateCommandQueue(context, id, 0, nullptr);
    const kiln::Buffer<float> buffer = kiln::opencl::wrap_buffer<float>(device, part, 2 * step);
    const kiln::Queue queue = kiln::opencl::wrap_queue(device, raw_queue);
    CHECK(kiln::opencl::memory(buffer) == part);
    CHECK_THROWS_WITH(kiln::opencl::wrap_buffer<float>(device, part, 3 * step), has("has only"));
    CHECK_THROWS_WITH(kiln::opencl::wrap_buffer<float>(subject.device(), part, 1),
                      has("another context"));
    CHECK_THROWS_WITH(kiln::opencl::wrap_queue(subject.device(), raw_queue),
                      has("another context"));
    CHECK_THROWS_WITH(kiln::opencl::memory(buffer.slice(1)), has("must start at a multiple"));
    // Kiln has references of its own.
    clReleaseMemObject(part);
    clReleaseCommandQueue(raw_queue);
    clReleaseContext(context);

    queue.launch(device.build("basic.cl").kernel("saxpy"), {.global = step}, 2, buffer,
                 buffer.slice(step));
    const kiln::Event done = queue.record();
    cl_event event = kiln::opencl::event(done);
    REQUIRE(clEnqueueReadBuffer(kiln::opencl::queue(device.queue()), whole, CL_TRUE, 0,
                                values.size() * sizeof(float), values.data(), 1, &event,
                                nullptr) == CL_SUCCESS);
    clReleaseMemObject(whole);
    std::vector<float> expected(2 * step, 1);
    expected.resize(3 * step, 3);
    CHECK(values == expected);
}

TEST_CASE("A thread that waits for a shared queue doesn't keep others from queuing", "[device]") {
    using namespace std::chrono_literals;
    const kiln::Device device = runtime().device("opencl");
    const kiln::Queue queue = device.create_queue();
    const kiln::Buffer<int> value = queue.upload(std::array{1});
    // The queue stands still until this is set.
    cl_event gate = clCreateUserEvent(kiln::opencl::context(device), nullptr);
    REQUIRE(clEnqueueBarrierWithWaitList(kiln::opencl::queue(queue), 1, &gate, nullptr) ==
            CL_SUCCESS);

    auto download = std::async(std::launch::async, [&] { queue.download(value); });
    auto finish = std::async(std::launch::async, [&] { queue.finish(); });
    std::this_thread::sleep_for(100ms);
    auto fill = std::async(std::launch::async, [&] { queue.fill(value, 2); });
    CHECK(fill.wait_for(60s) == std::future_status::ready);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
    download.get();
    finish.get();
    fill.get();
    CHECK(queue.download(value).front() == 2);
}
