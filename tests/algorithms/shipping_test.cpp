// The algorithms in graphs and in bundles, and the plans that a device remembers.

#include "support/algorithms.hpp"

#include <numeric>

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

/// Every algorithm once, each on the result of another. `Tour::results` are the same whenever
/// `numbers` are.
class Tour {
public:
    Tour(const kiln::Queue& queue, std::size_t length)
        : numbers(queue.upload(random_values<int>(length, 0, 100))), queue_(queue),
          length_(length) {}

    void run(const algorithms::QueueOrGraph& on) {
        const auto sorted = make<int>(length_);
        const auto order = make<std::uint32_t>(length_);
        algorithms::sort(on, numbers, sorted);
        algorithms::argsort(on, numbers, order);
        algorithms::gather(on, numbers, order, make<int>(length_));
        algorithms::scatter(on, sorted, order, make<int>(length_));
        algorithms::lower_bound(on, sorted, numbers, make<int>(length_));
        algorithms::unique(on, sorted, make<int>(length_), make<int>(1));
        algorithms::stable_partition(on, numbers, make<int>(length_), make<int>(1), "x < limit",
                                     {{"limit", 37}});
        algorithms::reduce_by_key(on, sorted, numbers, make<int>(101), make<int>(101),
                                  make<int>(1));
        const auto counts = make<int>(11);
        algorithms::histogram(on, numbers, counts, 0, 101);
        algorithms::exclusive_scan(on, counts, counts);
        algorithms::reduce_segments(on, sorted, counts, make<int>(10));
        algorithms::reduce_axis(on, numbers.slice(0, 60), make<int>(6), {6, 10}, 1);
        algorithms::argmin(on, numbers, make<int>(1));

        const auto floats = make<float>(60);
        algorithms::transform(on, floats, "x", {{"x", numbers.slice(0, 60)}});
        const auto turned = make<float>(60);
        algorithms::transpose(on, floats, turned, 6, 10);
        algorithms::matmul(on, floats, turned, make<float>(36), {6, 6, 10});
        algorithms::rfft(on, floats, make<std::complex<float>>(45), 4);
        algorithms::Philox{}.bits(on, make<std::uint32_t>(5));
    }

    std::vector<std::byte> results() const {
        std::vector<std::byte> all;
        for (const kiln::Buffer<std::byte>& result : results_) {
            std::ranges::copy(queue_.download(result), std::back_inserter(all));
        }
        return all;
    }

    kiln::Buffer<int> numbers;

private:
    template <class T> kiln::Buffer<T> make(std::size_t count) {
        results_.push_back(queue_.upload(std::vector<T>(count)).template as<std::byte>());
        return results_.back().as<T>();
    }

    kiln::Queue queue_;
    std::size_t length_;
    std::vector<kiln::Buffer<std::byte>> results_;
};

std::vector<std::byte> results_of_tour(const kiln::Queue& queue, std::size_t length) {
    Tour tour(queue, length);
    tour.run(queue);
    return tour.results();
}

/// The subject's device, in a runtime that has the bundle and can't compile.
kiln::Device without_compiler(const Subject& subject, const kiln::Bundle& bundle) {
    kiln::Config config = kiln::Config::defaults();
    config.cache.enabled = false;
    config.options["host"]["compiler"] = "no-such-compiler";
    const kiln::Runtime own(config);
    own.add_bundle(bundle);
    return subject.device(own);
}

} // namespace

TEST_CASE("A graph of all algorithms gives at each replay what a queue does",
          "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const std::size_t length = lengths_on(queue).at(3);
    Tour tour(queue, length);
    const std::vector<int> numbers = queue.download(tour.numbers);
    const kiln::Graph graph = subject.device().create_graph();
    tour.run(graph);
    CHECK(std::ranges::all_of(tour.results(), [](std::byte byte) { return byte == std::byte{0}; }));
    // The graph must keep its own plans and temporary buffers.
    subject.device().trim();
    queue.fill(tour.numbers, 0);
    queue.replay(graph);
    queue.upload(numbers, tour.numbers);
    queue.replay(graph);
    CHECK(same(tour.results(), results_of_tour(queue, length)));
}

TEST_CASE("A bundle that was made on little data runs all algorithms on much",
          "[algorithms][long]") {
    FOR_EACH(translators());
    // It is made on another backend, and for CUDA with no need of a GPU.
    const kiln::Queue maker = runtime().device("cpu").queue();
    const kiln::Target target =
        runtime().target(subject.is_cuda() ? "cuda:compute_75" : "host:x86-64");
    const kiln::Bundle bundle = algorithms::bundle({target}, [&] { results_of_tour(maker, 60); });
    CHECK(std::ranges::count(bundle.items(), "kiln/library/sort_tiles.cl",
                             &kiln::Bundle::Item::program) == (subject.is_cuda() ? 2 : 0));
    if (subject.is_host()) {
        CHECK(same(results_of_tour(without_compiler(subject, bundle).queue(), 70'001),
                   results_of_tour(maker, 70'001)));
    }
}

TEST_CASE("A GPU takes all algorithms from a bundle that was made for its architecture alone",
          "[gpu]") {
    FOR_EACH(cuda_gpus());
    const kiln::Queue maker = runtime().device("cpu").queue();
    const kiln::Target target = runtime().target(subject.device().target().name());
    Log log;
    kiln::Config config = kiln::Config::defaults();
    config.log_level = kiln::LogLevel::info;
    config.log = log.callback();
    // A product would look for the tuning results of other tests, which builds a kernel.
    config.cache.enabled = false;
    const kiln::Runtime own(config);
    own.add_bundle(algorithms::bundle({target}, [&] { results_of_tour(maker, 60); }));
    CHECK(same(results_of_tour(subject.device(own).queue(), 70'001),
               results_of_tour(subject.device().queue(), 70'001)));
    INFO(log.text());
    CHECK(log.count("found in the bundle") >= 18);
    CHECK(log.count("kiln/library/") == log.count("found in the bundle"));
}

TEST_CASE("A bundled algorithm needs no compiler, and one that is missing says so",
          "[algorithms]") {
    FOR_EACH(host_subjects());
    if (subject.is_cuda_cpp()) {
        return;
    }
    const auto add = [](const kiln::Queue& queue, const std::string& expression) {
        const auto x = queue.upload(std::array{1, 2});
        algorithms::transform(queue, x, expression, {{"x", x}});
        return queue.download(x);
    };
    const std::vector targets{runtime().target("host:x86-64")};
    const kiln::Bundle bundle =
        algorithms::bundle(targets, [&] { add(subject.device().queue(), "x + 1"); });
    const kiln::Queue queue = without_compiler(subject, bundle).queue();
    CHECK(add(queue, "x + 1") == std::vector{2, 3});
    CHECK_THAT(message_from<kiln::SourceError>([&] { add(queue, "x + 2"); }),
               has("has 'kiln/library/transform.cl' with the options") &&
                   has("can't be compiled here"));
    CHECK_THAT(message_from<kiln::ArgumentError>([&] { algorithms::bundle(targets, [] {}); }),
               has("uses an algorithm"));
}

TEST_CASE("The kernels for tensor cores compile with no GPU", "[cuda][long]") {
    FOR_EACH(cuda_translators());
    const kiln::Queue queue = runtime().device("host").queue();
    const auto multiply = [&](auto element, std::size_t side) {
        const auto matrix = queue.allocate<decltype(element)>(side * side);
        algorithms::matmul(queue.device().create_graph(), matrix, matrix, matrix,
                           {side, side, side});
    };
    const kiln::Bundle bundle = algorithms::bundle(
        {runtime().target("cuda:compute_80"), runtime().target("cuda:sm_90")}, [&] {
            multiply(kiln::half(), 1024);
            multiply(kiln::half(), 99);
            multiply(double{}, 512);
        });
    CHECK_THAT(bundle.bytes(), has("mma.sync.aligned.m16n8k16") && has("mma.sync.aligned.m8n8k4") &&
                                   has("cp.async"));
    CHECK(std::ranges::any_of(bundle.items(), [](const kiln::Bundle::Item& item) {
        return item.target == "cuda:sm_90" && item.options.find("sm_90a") != std::string::npos;
    }));
}

TEST_CASE("A call with no plan builds its kernels once, and they don't keep the runtime alive",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    Log log;
    auto witness = std::make_shared<int>();
    const std::weak_ptr<int> is_alive = witness;
    {
        kiln::Config config = kiln::Config::defaults();
        config.log_level = kiln::LogLevel::info;
        config.log = [write = log.callback(), held = std::move(witness)](
                         kiln::LogLevel level, std::string_view line) { write(level, line); };
        const kiln::Device device = subject.device(kiln::Runtime(config));
        const auto data = device.queue().upload(std::vector<std::complex<float>>(17, 1));
        const auto builds_of_a_call = [&] {
            const std::size_t before = log.count("fft.cl");
            algorithms::fft(device.queue(), data, data, 17);
            return log.count("fft.cl") - before;
        };
        CHECK(builds_of_a_call() != 0);
        CHECK(builds_of_a_call() == 0);
        device.trim();
        CHECK(device.pool_stats().in_use == data.size_bytes());
        CHECK(builds_of_a_call() != 0);
    }
    CHECK(is_alive.expired());
}
