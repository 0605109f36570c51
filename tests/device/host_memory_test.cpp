#include "support/devices.hpp"
#include "support/slow_kernel.hpp"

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
