#include "support/mock.hpp"
#include "support/process.hpp"
#include "support/sanitizers.hpp"
#include "support/slow_kernel.hpp"

#include <sstream>

using namespace test;

TEST_CASE("A dropped buffer's memory serves the next, up to the pool's limit", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device(kiln::Runtime(kiln::Config::defaults()));
    const kiln::Queue queue = device.queue();
    CHECK(device.pool_stats().limit == device.limits().memory / 4);
    {
        const auto buffer = queue.allocate<char>(4096);
        CHECK(device.pool_stats().in_use == 4096);
        CHECK(device.pool_stats().kept == 0);
    }
    CHECK(device.pool_stats().in_use == 0);
    CHECK(device.pool_stats().kept == 4096);
    CHECK(queue.allocate<char>(4000).size() == 4000);
    CHECK(device.pool_stats().hits == 1);
    CHECK(device.pool_stats().misses == 1);

    device.set_pool_limit(10'000);
    for (const std::size_t size : {1024U, 2048U, 8192U, 16384U}) {
        queue.allocate<char>(size);
        CHECK(device.pool_stats().kept <= 10'000);
    }
    CHECK(device.pool_stats().kept >= 8192);
    device.trim();
    CHECK(device.pool_stats().kept == 0);
    device.set_pool_limit(0);
    queue.allocate<char>(256);
    CHECK(device.pool_stats().kept == 0);
}

TEST_CASE("A buffer dropped while another queue uses it goes to no new buffer", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device(kiln::Runtime(kiln::Config::defaults()));
    const kiln::Kernel slow = device.build("basic.cl").kernel("slow");
    const kiln::Queue busy = device.queue();
    // A queue that is made after the drop must be as safe.
    const bool made_late = GENERATE(false, true);
    kiln::Queue other = made_late ? kiln::Queue() : device.create_queue();
    const auto result = busy.allocate<unsigned>(1);
    {
        const auto value = busy.upload(std::array{1U});
        busy.launch(slow, {.global = 1}, value, slow_steps);
        busy.copy(value, result);
    }
    other = made_late ? device.create_queue() : other;
    const auto newcomer = other.upload(std::array{7U});
    CHECK(busy.download(result).front() == slow_result());
    CHECK(other.download(newcomer).front() == 7);

    // Once the work is done, the memory does come back.
    const auto next = other.allocate<unsigned>(1);
    CHECK(device.pool_stats().hits == 1);
}

TEST_CASE("The pool gives its memory back before it reports that there is none", "[core]") {
    MockSetup setup;
    const kiln::Device device = kiln::Runtime(setup.config).device();
    const kiln::Queue queue = device.queue();
    queue.allocate<char>(600'000);
    CHECK(device.pool_stats().kept >= 600'000);

    // The mock has a million bytes: too few for the rounded size of this, and enough for its own.
    const auto large = queue.allocate<char>(999'999);
    CHECK(device.pool_stats().kept == 0);
    CHECK(error_from<kiln::DeviceError>([&] { queue.allocate<char>(2); }).code() ==
          kiln::ErrorCode::out_of_memory);
    CHECK(device.pool_stats().in_use == large.size());
}

TEST_CASE("Memory stays flat over a million launches and allocations", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const Finished finished = run({product("lib/kiln-tests/scenarios"), "churn", subject.selector});
    INFO(finished.err);
    REQUIRE(finished.status == 0);
    long grown_kib = -1;
    long kept_bytes = -1;
    std::istringstream(finished.out) >> grown_kib >> kept_bytes;
    // The smallest leak from the heap would be 31,250 KiB.
    CHECK(grown_kib < (is_sanitized ? 24'000 : 8000));
    CHECK(kept_bytes > 0);
    CHECK(kept_bytes < 1'000'000);
}
