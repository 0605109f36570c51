#include "support/devices.hpp"
#include "support/slow_kernel.hpp"

using namespace test;

TEST_CASE("A graph replays its fills, launches and copies in order", "[device]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue queue = device.queue();
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    const auto x = queue.allocate<float>(64);
    const auto y = queue.upload(std::vector(64, 0.0f));
    const kiln::Graph graph = device.create_graph();
    queue.replay(graph);

    graph.fill(x, 3.0f);
    graph.launch(saxpy, {.global = 0}, 100, x, y);
    const std::size_t step = graph.launch(saxpy, {.global = 64}, 2, x, y);
    CHECK(queue.download(y) == std::vector(64, 0.0f));
    queue.replay(graph);
    queue.replay(graph);
    CHECK(queue.download(y) == std::vector(64, 12.0f));

    graph.copy(y, x);
    queue.replay(graph);
    CHECK(queue.download(x) == std::vector(64, 18.0f));

    const auto z = queue.upload(std::vector(64, 0.5f));
    graph.set_argument(step, 0, 10);
    queue.replay(graph);
    graph.set_argument(step, 2, z);
    queue.replay(graph);
    CHECK(queue.download(y) == std::vector(64, 48.0f));
    CHECK(queue.download(z) == std::vector(64, 30.5f));
}

TEST_CASE("A replay that is queued keeps its arguments and its memory", "[device]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue queue = device.create_queue();
    const auto result = queue.allocate<unsigned>(1);
    kiln::Graph graph = device.create_graph();
    {
        const auto value = queue.allocate<unsigned>(1);
        graph.fill(value, 1);
        graph.launch(subject.kernel("basic", "slow"), {.global = 1}, value, slow_steps);
        graph.copy(value, result);
    }
    const auto before = device.queue().upload(std::array{7U});
    queue.replay(graph);
    graph.set_argument(0, 1, 0);
    graph = {};
    const auto after = device.queue().upload(std::array{8U});
    CHECK(queue.download(result).front() == slow_result());
    CHECK(queue.download(before).front() == 7);
    CHECK(queue.download(after).front() == 8);
}

TEST_CASE("A graph takes any pattern, slice and overlap that a queue takes", "[device]") {
    FOR_EACH(subjects());
    using Triple = std::array<std::uint8_t, 3>;
    const kiln::Queue queue = subject.device().queue();
    const auto triples = queue.allocate<Triple>(100'003);
    const auto numbers = queue.upload(counting<float>(8));
    const kiln::Graph graph = subject.device().create_graph();
    graph.fill(triples, {1, 2, 3});
    graph.copy(numbers.slice(0, 7), numbers.slice(1, 7));
    graph.launch(subject.kernel("basic", "saxpy"), {.global = 3}, 10, numbers.slice(1, 3),
                 numbers.slice(5, 3));
    queue.replay(graph);
    CHECK(queue.download(triples) == std::vector(100'003, Triple{1, 2, 3}));
    CHECK(queue.download(numbers) == std::vector<float>{0, 0, 1, 2, 3, 4, 15, 26});
}

TEST_CASE("A step that doesn't fit is refused, and leaves the graph as it was", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    const auto x = queue.upload(std::vector(4, 1.0f));
    const auto integers = queue.allocate<int>(4);
    const kiln::Graph graph = subject.device().create_graph();
    graph.launch(saxpy, {.global = 4}, 2, x, x);

    const auto refusal = [](const auto& work) { return message_from<kiln::ArgumentError>(work); };
    CHECK_THAT(refusal([&] { graph.launch(saxpy, {.global = 4}, 2, x, integers); }), has("'y'"));
    CHECK_THAT(refusal([&] { graph.set_argument(0, 1, integers); }), has("'x'"));
    CHECK_THAT(refusal([&] { graph.set_argument(1, 0, 1); }), has("no launch 1"));
    CHECK_THAT(refusal([&] { graph.set_argument(0, 3, 1); }), has("no argument 3"));
    CHECK_THAT(refusal([&] { graph.copy(x, x.slice(1)); }), has("copy"));
    const kiln::Queue foreign = subject.device(kiln::Runtime(kiln::Config::defaults())).queue();
    CHECK_THAT(refusal([&] { foreign.replay(graph); }), has("a graph"));
    queue.replay(graph);
    CHECK(queue.download(x) == std::vector(4, 3.0f));
}
