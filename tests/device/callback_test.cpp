#include "support/devices.hpp"
#include "support/process.hpp"
#include "support/slow_kernel.hpp"

#include <future>

using namespace test;

TEST_CASE("Callbacks run in order, on another thread, once the earlier work is done", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().create_queue();
    const auto value = queue.upload(std::vector{1U});
    const auto host = queue.allocate_host<unsigned>(1);
    host[0] = 0;
    std::vector<unsigned> seen;
    std::thread::id thread = std::this_thread::get_id();
    queue.launch(subject.kernel("basic", "slow"), {.global = 1}, value, slow_steps);
    queue.download_async(value, host);
    queue.then([&] { seen.push_back(host[0]); });
    queue.then([&, moved = std::make_unique<unsigned>(2)] { seen.push_back(*moved); });
    queue.then([&] { thread = std::this_thread::get_id(); });
    queue.finish();
    CHECK(seen == std::vector{slow_result(), 2U});
    CHECK((thread != std::this_thread::get_id()));
    CHECK_THROWS_AS(queue.then(nullptr), kiln::ArgumentError);
}

TEST_CASE("A callback that blocks holds up no work, but is waited for", "[device][memory]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().create_queue();
    const kiln::Queue other = subject.device().create_queue();
    const auto value = queue.upload(std::vector{1});
    std::promise<void> gate;
    const kiln::Event before = queue.record();
    queue.then([&] { gate.get_future().wait(); });
    queue.fill(value, 2);
    const kiln::Event after = queue.record();
    other.wait(after);
    bool has_other_run = false;
    other.then([&] { has_other_run = true; });
    CHECK(other.download(value).front() == 2);
    CHECK(has_other_run);
    before.wait();
    CHECK_FALSE(after.done());
    gate.set_value();
    after.wait();
    CHECK(after.done());
}

TEST_CASE("What a callback throws comes out of the next wait, once", "[device]") {
    FOR_EACH(opencl_c_subjects());
    Log log;
    kiln::Config config = runtime().config();
    config.log = log.callback();
    const kiln::Device device = subject.device(kiln::Runtime(config));
    kiln::Queue queue = device.create_queue();
    const auto value = queue.upload(std::vector{1});
    const auto fail = [](const char* what) { return [what] { throw std::range_error(what); }; };
    const std::vector<std::function<void()>> waits{
        [&] { queue.finish(); }, [&] { queue.download(value); },
        [&] { queue.upload(std::vector{1}, value); }, [&] { queue.map(value); },
        [&] { queue.record().wait(); }};
    for (const auto& wait : waits) {
        const kiln::Event before = queue.record();
        queue.then(fail("first"));
        before.wait();
        CHECK(message_from<std::range_error>(wait) == "first");
        CHECK_NOTHROW(wait());
    }
    CHECK(log.count("callback") == 0);

    bool has_run = false;
    queue.then(fail("first"));
    queue.then(fail("second"));
    queue.then([&] { has_run = true; });
    CHECK(message_from<std::range_error>(waits[0]) == "first");
    CHECK(has_run);
    queue.then(fail("never waited for"));
    queue = {};
    CHECK_THAT(log.text(), has("second") && has("never waited for") && !has("first"));
}

TEST_CASE("A callback may use its own queue and others, and queue more", "[device][memory]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().create_queue();
    const kiln::Queue other = subject.device().create_queue();
    const auto value = queue.upload(std::vector{0});
    std::promise<int> last;
    std::function<void()> step = [&] {
        const int count = queue.download(value).front();
        other.then([&] { queue.finish(); });
        other.finish();
        queue.fill(value, count + 1);
        count < 20 ? queue.then(step) : last.set_value(count);
    };
    queue.then(step);
    for (int round = 0; round < 20; ++round) {
        queue.download(value);
    }
    CHECK(last.get_future().get() == 20);
    queue.finish();
    other.finish();
}

TEST_CASE("Dropping the last handle loses no callback, wherever that happens", "[device]") {
    FOR_EACH(opencl_c_subjects());
    int count = 0;
    {
        const kiln::Device device = subject.device(kiln::Runtime(runtime().config()));
        device.queue().then([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            ++count;
        });
    }
    CHECK(count == 1);

    for (int round = 0; round < 20; ++round) {
        const auto calls = std::make_shared<std::atomic<int>>(0);
        std::promise<void> gate;
        {
            const std::array queues{subject.device().create_queue(),
                                    subject.device().create_queue()};
            const std::shared_future<void> open = gate.get_future();
            for (std::size_t own = 0; own < queues.size(); ++own) {
                queues.at(own).then(
                    [open, held = queues.at((own + (round % 2)) % 2)] { open.wait(); });
                queues.at(own).then([calls] { ++*calls; });
            }
        }
        gate.set_value();
        REQUIRE(eventually([&] { return *calls == 2; }));
    }
}

TEST_CASE("A process runs its callbacks before it exits", "[device]") {
    FOR_EACH(opencl_c_subjects());
    for (const char* const scenario : {"callback-at-exit", "exit-in-callback"}) {
        const Finished finished =
            run({product("lib/kiln-tests/scenarios"), scenario, subject.selector});
        CHECK(finished.status == 0);
        CHECK(finished.out == "3\n");
    }
}
