#include "support/devices.hpp"
#include "support/slow_kernel.hpp"

#ifndef _WIN32
#include <sys/mman.h>
#endif

#include <algorithm>
#include <future>

using namespace test;

TEST_CASE("Large transfers of ordinary memory arrive whole, from several threads at once",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    const auto round_trip = [&](std::size_t count) {
        const kiln::Queue queue = subject.device().create_queue();
        const std::vector<unsigned> sent = counting<unsigned>(count);
        const auto buffer = queue.allocate<unsigned>(count + 2);
        queue.fill(buffer, 9);
        queue.upload(sent, buffer.slice(1, count));
        return queue.download(buffer.slice(1, count)) == sent &&
               queue.download(buffer.slice(count + 1)).front() == 9;
    };
    auto other = std::async(std::launch::async, round_trip, 4'200'001);
    CHECK(round_trip(35'000'003));
    CHECK(other.get());
}

TEST_CASE("Asynchronous copies of pinned memory keep their place in the queue", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto value = queue.allocate<unsigned>(1);
    const kiln::HostBuffer<unsigned> host = queue.allocate_host<unsigned>(3);
    std::ranges::fill(host, 1U);
    queue.upload_async(host.slice(0, 1), value);
    queue.launch(subject.kernel("basic", "slow"), {.global = 1}, value, slow_steps);
    queue.download_async(value, host.slice(2, 1));
    // Dropping pinned memory waits for the copy that is queued.
    queue.download_async(value, queue.allocate_host<unsigned>(1));
    CHECK(std::vector(host.begin(), host.end()) == std::vector{1U, 1U, slow_result()});

    CHECK(queue.download(queue.upload(host)).back() == slow_result());
    CHECK_THROWS_AS(queue.upload_async(host, value), kiln::ArgumentError);
    CHECK_THROWS_AS(host.slice(2, 2), kiln::ArgumentError);
    CHECK_NOTHROW(queue.upload_async(queue.allocate_host<int>(0), kiln::Buffer<int>()));
}

TEST_CASE("A mapping shows a buffer to the host, and gives its changes back", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    const auto x = queue.upload(counting<float>(6));
    queue.launch(saxpy, {.global = 6}, 1, x, x);
    {
        const kiln::Mapping<float> part = queue.map(x.slice(1, 3));
        CHECK(std::vector(part.begin(), part.end()) == std::vector<float>{2, 4, 6});
        part[1] = 50;
        CHECK_THAT(
            message_from<kiln::ArgumentError>([&] { queue.launch(saxpy, {.global = 6}, 1, x, x); }),
            has("mapped"));
        CHECK_THROWS_AS(queue.download(x), kiln::ArgumentError);
        CHECK_THROWS_AS(queue.map(x), kiln::ArgumentError);
    }
    kiln::Mapping<float> last = queue.map(x.slice(5), kiln::MapAccess::write);
    last[0] = -1;
    last.unmap();
    CHECK(last.size() == 0);
    CHECK(queue.download(x) == std::vector<float>{0, 2, 50, 6, 8, -1});
    CHECK(queue.map(kiln::Buffer<int>()).size() == 0);
}

TEST_CASE("Where a device shares the host's memory, a mapping is that memory", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    if (device.type() != kiln::DeviceType::cpu) {
        return skip("a mapping without a copy, which is only sure on a CPU");
    }
    CHECK(device.limits().shares_host_memory);
    const auto address = device.queue().allocate<std::uint64_t>(1);
    const kiln::Program program =
        device.build(kiln::Source::from_text(subject.storing("(ulong)out", "ulong")));
    device.queue().launch(program.kernel("k"), {.global = 1}, address);
    const auto mapping = device.queue().map(address, kiln::MapAccess::read);
    CHECK(mapping[0] == reinterpret_cast<std::uintptr_t>(mapping.data()));
}

TEST_CASE("The application's own memory is pinned in place, at any alignment", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().create_queue();
    std::vector<unsigned> own = counting<unsigned>(3001);
    const std::span all(own);
    const auto buffer = queue.allocate<unsigned>(1000);
    {
        // The two share a page.
        const kiln::HostBuffer<unsigned> first = queue.pin(all.subspan(1, 1000));
        const kiln::HostBuffer<unsigned> second = queue.pin(all.subspan(1001, 1000));
        CHECK(first.data() == &own[1]);
        queue.upload_async(first, buffer);
        queue.launch(subject.kernel("basic", "slow"), {.global = 1}, buffer, slow_steps);
        queue.download_async(buffer, second);
    }
    std::vector<unsigned> expected = counting<unsigned>(3001);
    std::copy_n(&expected[1], 1000, &expected[1001]);
    expected[1001] = slow_result();
    CHECK((own == expected));
    CHECK(queue.pin(std::span<int>()).size() == 0);
}

TEST_CASE("Pinned memory may be pinned again, but not in part", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    std::vector<int> own = counting<int>(100);
    kiln::HostBuffer<int> most = queue.pin(std::span(own).first(90));
    CHECK_THAT(message_from<kiln::ArgumentError>([&] { queue.pin(own); }), has("pinned already"));
    const kiln::HostBuffer<int> part = queue.pin(std::span(own).subspan(10, 2));
    most = {};
    const auto buffer = queue.allocate<int>(2);
    queue.upload_async(part, buffer);
    CHECK(queue.download(buffer) == std::vector{10, 11});

    const kiln::Queue other = subject.device(kiln::Runtime(runtime().config())).queue();
    const auto there = other.allocate<int>(2);
    other.upload_async(other.pin(std::span(own).subspan(20, 2)), there);
    CHECK(other.download(there) == std::vector{20, 21});
}

TEST_CASE("Memory that is pinned in part still moves as ordinary memory", "[device][boxes]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    for (const std::size_t count : {10'000, 2'500'000}) {
        const std::vector<int> values = counting<int>(count);
        std::vector<int> own = values;
        const auto pinned = queue.pin(std::span(own).first(count / 2));
        const auto buffer = queue.upload(own);
        std::ranges::fill(own, 0);
        queue.download(buffer, own);
        CHECK((own == values));
    }
}

TEST_CASE("Memory that was unpinned and freed leaves nothing of itself behind", "[device]") {
#ifdef _WIN32
    skip("it needs mmap");
#else
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().create_queue();
    const kiln::Queue busy = subject.device().create_queue();
    const auto state = busy.upload(std::vector{1U});
    constexpr std::size_t size = std::size_t{1} << 20U;
    const auto buffer = queue.allocate<char>(size);
    void* address = nullptr;
    for (char round = 1; round <= 4; ++round) {
        // The same address each time, with other pages.
        address = ::mmap(address, size, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | (address != nullptr ? MAP_FIXED : 0), -1, 0);
        REQUIRE(address != MAP_FAILED);
        const std::span own(static_cast<char*>(address), size);
        std::ranges::fill(own, round);
        busy.launch(subject.kernel("basic", "slow"), {.global = 1}, state, slow_steps / 10);
        round % 2 == 1 ? queue.upload_async(queue.pin(own), buffer) : queue.upload(own, buffer);
        CHECK((queue.download(buffer) == std::vector(size, round)));
    }
    ::munmap(address, size);
#endif
}
