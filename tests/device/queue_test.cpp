#include "support/devices.hpp"
#include "support/process.hpp"
#include "support/slow_kernel.hpp"

#include <array>
#include <cstdlib>
#include <future>

using namespace test;

namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
thread_local std::size_t allocations = 0;

Finished run_scenario(const std::string& name, const Subject& subject) {
    const Folder cache;
    const ScopedVariable variable("KILN_CACHE_DIR", cache.path());
    return run({product("lib/kiln-tests/scenarios"), name, subject.selector});
}

} // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* const memory = std::malloc(std::max<std::size_t>(size, 1))) {
        return memory;
    }
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(cppcoreguidelines-no-malloc)

TEST_CASE("A launch allocates nothing", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    const std::size_t at_start = allocations;
    const kiln::Buffer<float> x = queue.upload(std::vector(64, 0.0f));
    CHECK(allocations > at_start + 1);
    const std::vector<kiln::Argument> list{1, x, x};
    queue.launch(saxpy, {.global = 64}, list);
    queue.finish();

    const std::size_t before = allocations;
    for (int round = 0; round < 100; ++round) {
        queue.launch(saxpy, {.global = 64}, round, x, x);
        queue.launch(saxpy, {.global = 64}, list);
    }
    const std::size_t after = allocations;
    CHECK(after == before);
}

TEST_CASE("An event orders two queues", "[device]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue first = device.create_queue();
    const kiln::Queue second = device.create_queue();
    CHECK(first != second);
    CHECK(device.queue() == device.queue());
    CHECK(first.device() == device);

    const kiln::Buffer<unsigned> value = first.upload(std::array{1U});
    const kiln::Buffer<unsigned> copy = second.allocate<unsigned>(1);
    first.launch(subject.kernel("basic", "slow"), {.global = 1}, value, slow_steps);
    const kiln::Event computed = first.record();
    second.wait(computed);
    second.copy(value, copy);
    CHECK(second.download(copy).front() == slow_result());
    CHECK(computed.done());
}

TEST_CASE("An upload to a busy queue is there for other queues when it returns", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue first = subject.device().create_queue();
    const kiln::Queue second = subject.device().create_queue();
    const kiln::Buffer<unsigned> busy = first.upload(std::array{1U});
    const kiln::Buffer<unsigned> value = first.upload(std::array{1U});
    first.launch(subject.kernel("basic", "slow"), {.global = 1}, busy, slow_steps);
    first.upload(std::array{2U}, value);
    CHECK(second.download(value).front() == 2);
}

TEST_CASE("A queue's first event keeps its place behind work that still runs", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().create_queue();
    const kiln::Kernel slow = subject.kernel("basic", "slow");
    const kiln::Buffer<unsigned> value = queue.upload(std::array{1U});
    const auto host_start = std::chrono::steady_clock::now();
    queue.launch(slow, {.global = 1}, value, slow_steps - 100'000);
    const kiln::Event start = queue.record();
    queue.launch(slow, {.global = 1}, value, 100'000);
    const std::chrono::duration<double> time = kiln::elapsed(start, queue.record());
    const std::chrono::duration<double> host_time = std::chrono::steady_clock::now() - host_start;
    CHECK(queue.download(value).front() == slow_result());
    CHECK(time.count() > 100'000 * 1e-10);
    CHECK(time.count() < host_time.count() - (slow_steps * 1e-10));
}

TEST_CASE("The time between two events is the time of the work between them", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel slow = subject.kernel("basic", "slow");
    const kiln::Buffer<unsigned> value = queue.upload(std::array{1U});
    const auto host_start = std::chrono::steady_clock::now();
    const kiln::Event start = queue.record();
    queue.launch(slow, {.global = 1}, value, slow_steps);
    const std::chrono::duration<double> time = kiln::elapsed(start, queue.record());
    const std::chrono::duration<double> host_time = std::chrono::steady_clock::now() - host_start;
    // Each step waits for the last, and no clock ticks ten times a nanosecond.
    CHECK(time.count() > slow_steps * 1e-10);
    CHECK(time.count() < host_time.count() * 1.01);
}

TEST_CASE("Queued work keeps its buffers and its program", "[device]") {
    FOR_EACH(subjects());
    kiln::Config config = kiln::Config::defaults();
    config.cache.enabled = false;
    const kiln::Queue queue = subject.device(kiln::Runtime(config)).create_queue();
    const kiln::Buffer<unsigned> result = queue.allocate<unsigned>(1);
    {
        const kiln::Buffer<unsigned> dropped = queue.upload(std::array{1U});
        queue.launch(queue.device().build("basic" + subject.extension).kernel("slow"),
                     {.global = 1}, dropped, slow_steps);
        queue.copy(dropped, result);
    }
    const kiln::Queue other = queue.device().queue();
    other.fill(other.allocate<unsigned>(1), 0);
    CHECK(queue.download(result).front() == slow_result());
}

TEST_CASE("Eight threads launch one kernel, and each gets its own result", "[device]") {
    FOR_EACH(subjects());
    const bool share_queue = GENERATE(false, true);
    const kiln::Device device = subject.device();
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    const kiln::Buffer<float> ones = device.queue().upload(std::vector(64, 1.0f));
    constexpr int rounds = 300;

    std::vector<std::future<std::vector<float>>> results;
    for (int thread = 1; thread <= 8; ++thread) {
        // Allocated on this thread, and freed on the other.
        results.push_back(std::async(
            std::launch::async,
            [&, thread, sum = device.queue().upload(std::vector(64, 0.0f))]() mutable {
                const kiln::Buffer<float> own = std::move(sum);
                const kiln::Queue queue = share_queue ? device.queue() : device.create_queue();
                for (int round = 0; round < rounds; ++round) {
                    queue.launch(saxpy, {.global = 64}, thread, ones, own);
                }
                return queue.download(own);
            }));
    }
    int thread = 0;
    for (auto& result : results) {
        CHECK(result.get() == std::vector(64, static_cast<float>(++thread * rounds)));
    }
}

TEST_CASE("Handles may outlive the runtime and main, in silence", "[device]") {
    FOR_EACH(subjects());
    const std::string scenario = GENERATE("return", "exit", "thread", "outlive");
    CAPTURE(scenario);
    const Finished finished = run_scenario(scenario, subject);
    CHECK(finished.status == 0);
    CHECK((finished.out + finished.err).empty());
}

TEST_CASE("After a kernel's fault, every call says that the device is lost", "[gpu]") {
    FOR_EACH(cuda_gpus());
    const Finished finished = run_scenario("fault", subject);
    CHECK(finished.status == 0);
    CHECK_THAT(finished.out,
               has("1 waiting for a queue") && has("1 allocating") && has("the device is lost"));
}

TEST_CASE("Two backends that see one GPU give it one uuid", "[gpu]") {
    FOR_EACH(cuda_gpus());
    const kiln::Device gpu = subject.device();
    CHECK(gpu.uuid().size() == 36);
    const std::vector<kiln::Device> twins = runtime().devices("opencl:name=" + gpu.name());
    if (twins.empty()) {
        skip("NVIDIA's OpenCL");
        return;
    }
    CHECK(std::ranges::count(twins, gpu.uuid(), &kiln::Device::uuid) == 1);
}

TEST_CASE("An empty handle is an error, not a crash", "[core]") {
    CHECK_FALSE(kiln::Kernel());
    CHECK_THROWS_WITH(kiln::Queue().finish(), has("empty"));
    CHECK_THROWS_AS(kiln::Program().kernel("k"), kiln::ArgumentError);
    CHECK_THROWS_AS(kiln::Event().wait(), kiln::ArgumentError);
    CHECK_THROWS_AS(kiln::Device().name(), kiln::ArgumentError);
}

TEST_CASE("Use in a forked child is an error, and the parent goes on", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const Finished finished = run({product("lib/kiln-tests/scenarios"), "fork", subject.selector});
    INFO(finished.err);
    CHECK(finished.status == 0);
    CHECK(std::ranges::count(finished.out, '\n') == 6);
    CHECK_THAT(finished.out, has("can't be used in a process that was forked"));
}

TEST_CASE("A kernel that demands its group size may run while its binary is stored", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel =
        subject.device()
            .build(kiln::Source::from_text(
                "kernel __attribute__((reqd_work_group_size(2, 1, 1))) void k(global uint* counts) "
                "{\n"
                "    for (volatile int step = 0; step < 100000; ++step) {}\n"
                "    ++counts[get_global_id(0)];\n}"))
            .kernel("k");
    const auto counts = queue.upload(std::array{0U, 0U});
    unsigned launches = 0;
    // A store that is put off comes within this time.
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    for (; std::chrono::steady_clock::now() < end; ++launches) {
        queue.launch(kernel, {.global = 2}, counts);
        queue.finish();
    }
    CHECK(queue.download(counts).back() == launches);
}
