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
    CHECK(kept_bytes < 4'000'000);
}

TEST_CASE("A buffer above 4 GiB takes a range of more than 2^32 items", "[gpu]") {
    constexpr std::size_t size = (std::size_t{1} << 32U) + 4099;
    const std::vector<kiln::Device> gpus = runtime().devices("gpu");
    if (gpus.empty()) {
        skip("buffers above 4 GiB: there is no GPU");
    }
    for (const kiln::Device& device : gpus) {
        INFO(device.selector());
        if (device.limits().max_allocation < size || device.limits().memory < 3 * size) {
            skip("buffers above 4 GiB: " + device.name() + " has too little memory");
            continue;
        }
        const kiln::Queue queue = device.queue();
        const kiln::Kernel mark = device
                                      .build(kiln::Source::from_text(
                                          "kernel void mark(global uchar* bytes) { "
                                          "bytes[get_global_id(0)] += get_global_id(0) % 251; }"))
                                      .kernel("mark");
        const auto bytes = queue.allocate<std::uint8_t>(size);
        const auto copy = queue.allocate<std::uint8_t>(size);
        const kiln::Graph graph = device.create_graph();
        graph.fill(bytes, 1);
        graph.launch(mark, {.global = size}, bytes);
        graph.copy(bytes, copy);
        queue.replay(graph);
        queue.launch(mark, {.global = size}, copy);
        for (const std::size_t first : {std::size_t{0}, size / 2, size - 5000}) {
            std::vector<std::uint8_t> expected(5000);
            for (std::size_t index = 0; index < expected.size(); ++index) {
                expected[index] = static_cast<std::uint8_t>(1 + (2 * ((first + index) % 251)));
            }
            CHECK((queue.download(copy.slice(first, 5000)) == expected));
        }

        // A driver moves whole words another way.
        const std::size_t words = size / 4096 * 4096;
        queue.fill(bytes.slice(0, words), 9);
        queue.copy(bytes.slice(0, words), copy.slice(0, words));
        std::vector<std::uint8_t> host = queue.download(copy);
        CHECK(std::array{host[0], host[words / 2], host[words - 1]} ==
              std::array<std::uint8_t, 3>{9, 9, 9});
        host.back() = 77;
        queue.upload(host, bytes);
        CHECK(queue.download(bytes.slice(size - 1)).front() == 77);
    }
}
