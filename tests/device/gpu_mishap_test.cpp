#include "fixtures/mishaps.hpp"
#include "support/slow_kernel.hpp"

using namespace test;

namespace {

std::vector<Subject> gpus() {
    std::vector<Subject> all = opencl_c_subjects();
    std::erase_if(all, [](const Subject& subject) {
        return subject.device().type() != kiln::DeviceType::gpu;
    });
    if (all.empty()) {
        skip("all that needs a GPU");
    }
    return all;
}

} // namespace

TEST_CASE("A fault names the kernel that was running, and none that had finished", "[gpu]") {
    FOR_EACH(gpus());
    CHECK_THAT(mishap("fault-in-graph", subject.selector),
               has("not seen to finish: kernel 'add' (count.cl:2)") && !has("'earlier'") &&
                   !has("'unused'"));
}

TEST_CASE("What is dropped while a kernel runs doesn't wait for it, and is freed after it",
          "[gpu]") {
    FOR_EACH(gpus());
    kiln::Config config = kiln::Config::defaults();
    config.cache.enabled = false;
    config.pool.max_size = 0;
    const kiln::Device device = subject.device(kiln::Runtime(config));
    const kiln::Queue queue = device.queue();
    const kiln::Buffer<unsigned> result = queue.allocate<unsigned>(1);
    // The first release sets up a stream, which may be slow while other processes use the driver.
    static_cast<void>(queue.allocate<unsigned>(1));
    // Two of these don't fit the device at once.
    const std::size_t large =
        std::min(device.limits().memory / 5 * 3, device.limits().max_allocation) / 4;
    kiln::Event done;
    {
        const kiln::Kernel slow = device.build("basic.cl").kernel("slow");
        const kiln::Image image = queue.create_image({64, 64});
        const kiln::Buffer<unsigned> dropped = queue.allocate<unsigned>(large);
        for (int round = 0; round < 10; ++round) {
            queue.fill(dropped.slice(0, 1), 1);
            queue.launch(slow, {.global = 1}, dropped, slow_steps);
        }
        queue.copy(dropped.slice(0, 1), result);
        done = queue.record();
    }
    if (subject.is_cuda()) {
        CHECK(!done.done());
    }
    queue.fill(queue.allocate<unsigned>(large).slice(0, 1), 0);
    CHECK(queue.download(result).front() == slow_result());
}
