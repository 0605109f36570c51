// When findings are thrown, and what they hold.
#include "all-types.cl.hpp"
#include "checks/checked.hpp"
#include "support/process.hpp"

#include <kiln/algorithms.hpp>

using namespace test;

TEST_CASE("A finding has its parts as data, and the bad access is not carried out", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    // Some OpenCL devices get a copy of a slice that starts at an odd place.
    const std::size_t first = GENERATE(0U, 3U, 256U);
    const kiln::Buffer<int> whole = queue.upload(std::vector<int>(2000));
    for (int launch = 0; launch < 300; ++launch) {
        queue.launch(checked.kernel("put"), {.global = 1024}, whole.slice(first, 1000), 7);
    }
    const auto error = error_from<kiln::CheckError>([&] { queue.finish(); });
    CHECK(error.code() == kiln::ErrorCode::check_failed);
    CHECK_THAT(error.what(), has("plain.cl:2:47: error: kernel 'put' writes out[1000], but 'out' "
                                 "has 1000 elements [bounds]\n"
                                 "  in work-item (1000, 0, 0), and in 23 others"));
    REQUIRE(error.findings().size() == 1);
    const kiln::CheckFinding& finding = error.findings().front();
    CHECK((finding.check == kiln::Check::bounds && finding.line == 2 && finding.column == 47));
    CHECK((finding.kernel == "put" && finding.variable == "out" && finding.index == 1000 &&
           finding.size == 1000));
    CHECK(
        (finding.work_item == std::array<std::size_t, 3>{1000, 0, 0} && finding.other_items == 23));

    std::vector<int> expected(2000);
    std::ranges::fill(std::span(expected).subspan(first, 1000), 7);
    CHECK(queue.download(whole) == expected);
}

TEST_CASE("The next call that waits for a launch throws its findings", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Queue other = checked.device.create_queue();
    const kiln::Buffer<int> out = queue.allocate<int>(4);
    const kiln::Kernel put = checked.kernel("put");
    const std::vector<std::function<void()>> waits{
        [&] { queue.download(out); }, [&] { queue.upload(std::vector<int>(4), out); },
        [&] { queue.map(out); }, [&] { queue.record().wait(); },
        [&] { other.wait(queue.record()), other.finish(); }};
    for (const auto& wait : waits) {
        const kiln::Event before = queue.record();
        queue.launch(put, {.global = 5}, out, 1);
        CHECK(findings_from([&] { before.wait(), other.finish(); }).empty());
        CHECK_THAT(findings_from(wait), has("writes out[4]"));
        CHECK(findings_of(queue).empty());
    }
}

TEST_CASE("A finding that no call has waited for is logged", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    Log log;
    {
        const Checked checked(subject);
        log = checked.log;
        checked.queue.launch(checked.kernel("put"), {.global = 5}, checked.queue.allocate<int>(4),
                             1);
    }
    CHECK(log.count("writes out[4]") == 1);
}

TEST_CASE("A work-item is named by its global id, in a range of any shape", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    queue.launch(checked.kernel("pass"), {.global = {7, 3}, .offset = {1, 2}},
                 queue.upload(std::vector<int>(27)), queue.allocate<int>(40));
    CHECK_THAT(findings_of(queue),
               has("reads in[27]") && has("in work-item (3, 3, 0), and in 11 others"));
    // A prime range is padded or split.
    queue.launch(checked.kernel("put"), {.global = 10007}, queue.allocate<int>(10006), 1);
    CHECK_THAT(findings_of(queue), has("in work-item (10006, 0, 0)") && !has("other"));
    CHECK(checked.log.text().empty());
}

TEST_CASE("Graphs are checked at each replay", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Buffer<int> first = queue.allocate<int>(8);
    const kiln::Buffer<int> second = queue.allocate<int>(8);
    const kiln::Graph graph = checked.device.create_graph();
    graph.fill(first, 3);
    graph.copy(first, second);
    graph.launch(checked.kernel("pass"), {.global = 8}, second, first);
    queue.replay(graph);
    CHECK(findings_of(queue).empty());
    graph.set_argument(0, 0, second.slice(0, 7));
    queue.replay(graph);
    CHECK_THAT(findings_of(queue), has("reads in[7]"));
}

TEST_CASE("Wrappers and the library's kernels are checked too", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Buffer<int> partly = queue.allocate<int>(10);
    queue.fill(partly.slice(0, 9), 1);
    CHECK_THAT(findings_from([&] { kiln::algorithms::reduce(queue, partly); }),
               has("[9], which nothing has written"));
    if (has_doubles(subject)) {
        wrapped::inner::AllTypes(checked.device)
            .operator_(queue, {.global = 1, .local = 1}, 1, 1.0f, kiln::local<float>(1),
                       queue.allocate<std::byte>(3));
        CHECK_THAT(findings_of(queue),
                   has("writes anything[0] to anything[3], but 'anything' has 3 elements"));
    }
}

// Those work-items leave their warp to report, while the others go on.
TEST_CASE("A long kernel survives findings in only some of its work-items", "[checks][long]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    constexpr std::size_t length = 17;
    const auto in = queue.allocate<std::complex<float>>(length * 100);
    const auto out = queue.allocate<std::complex<float>>(in.size());
    for (std::size_t first = 0; first < in.size(); first += 5) {
        queue.fill(in.slice(first, 4), std::complex(1.0f));
    }
    const kiln::algorithms::Fft<float> plan(checked.device, length);
    plan.forward(queue, in, out);
    CHECK_THAT(findings_of(queue), has("which nothing has written") && !has("[bounds]"));
    queue.fill(in, std::complex(1.0f));
    plan.forward(queue, in, out);
    CHECK(std::abs(queue.download(out).front() - float{length}) < 1e-4f);
}

TEST_CASE("A loop that all work-items run alike gives no finding", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    // In this order, since PoCL would take the debug build from its cache.
    const bool debug = GENERATE(true, false);
    const Checked checked(subject, {.bounds = true});
    const kiln::Queue& queue = checked.queue;
    const auto source = kiln::Source::from_text(R"(
        kernel void sum(global int* out, global const int* in, int rows) {
            const int id = get_global_id(0);
            int sum = 0;
            for (int row = 0; row < rows; ++row) sum += in[row * 4 + id];
            out[id] = sum;
        })");
    const kiln::Buffer<int> out = queue.allocate<int>(4);
    queue.launch(checked.device.build(source, {.debug = debug}).kernel("sum"),
                 {.global = 4, .local = 2}, out, queue.upload(counting<int>(12)), 3);
    CHECK(queue.download(out) == std::vector{12, 15, 18, 21});
}

TEST_CASE("The emitted source has the checks", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    kiln::Config config = kiln::Config::defaults();
    CHECK_THAT(subject.target(kiln::Runtime(config)).emit("source", "race.cl"), !has("kiln_tally"));
    config.check = kiln::Checks::all();
    CHECK_THAT(subject.target(kiln::Runtime(config)).emit("source", "race.cl"), has("kiln_tally"));
}

TEST_CASE("A kernel with many buffers has room for the hidden arguments", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    std::string parameters;
    std::vector<kiln::Argument> buffers;
    for (int index = 0; index < 60; ++index) {
        parameters += (index == 0 ? "global int* p" : ", global int* p") + std::to_string(index);
        buffers.emplace_back(checked.queue.allocate<int>(1));
    }
    const kiln::Source source =
        kiln::Source::from_text("kernel void k(" + parameters + ") { p59[1] = 0; }");
    checked.queue.launch(checked.device.build(source).kernel("k"), {.global = 1}, buffers);
    CHECK_THAT(findings_of(checked.queue), has("writes p59[1]") && has("in work-item"));
}

TEST_CASE("Pixels without a sampler are checked", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Kernel shift = checked.device.build("checks/pixels.cl").kernel("shift");
    const kiln::Image from = queue.create_image({4, 3});
    const kiln::Image to = queue.create_image({4, 3});
    queue.upload(counting<float>(48), from);
    const auto findings = [&](kiln::Vec<int, 2> read, kiln::Vec<int, 2> written) {
        queue.launch(shift, {.global = {4, 3}}, from, to, read, written);
        return findings_of(queue);
    };
    CHECK(findings({0, 0}, {0, 0}).empty());
    CHECK(queue.download<float>(to) == counting<float>(48));
    CHECK_THAT(findings({-1, 0}, {0, 0}),
               has("reads the pixel (-1, 0) of 'from', but 'from' has 4 x 3 pixels") &&
                   has("2 others"));
    CHECK_THAT(findings({0, 0}, {0, 1}), has("writes the pixel (0, 3) of 'to'"));
}

TEST_CASE("Two arguments that overlap race with each other", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Buffer<int> data = queue.upload(counting<int>(1024));
    const kiln::Kernel pass = checked.kernel("pass");
    queue.launch(pass, {.global = 1024}, data, data);
    queue.launch(pass, {.global = 512}, data.slice(0, 512), data.slice(512, 512));
    CHECK(findings_of(queue).empty());
    queue.launch(pass, {.global = 512}, data.slice(0, 512), data.slice(256, 512));
    CHECK_THAT(findings_of(queue), has("[races]"));
}

TEST_CASE("A buffer that is too large for its cells is said to be unchecked, once", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject, {.bounds = true, .races = true});
    const kiln::DeviceLimits& limits = checked.device.info().limits;
    const auto out = checked.queue.allocate<std::uint8_t>(
        std::min(limits.memory / 2, limits.max_allocation) / 20);
    for (int launch = 0; launch < 2; ++launch) {
        checked.queue.launch(checked.kernel("bytes"), {.global = 2, .offset = out.size() - 1}, out);
    }
    CHECK_THAT(findings_of(checked.queue), has("[bounds]"));
    CHECK(checked.log.count(
              "too large for a shadow, and so not checked for 'races': parameter 1 'out'") == 1);
}

TEST_CASE("The switch takes all checks or a list, and refuses other names", "[checks]") {
    const auto parsed = [](const std::string& value) {
        return kiln::Config::parse("{\"check\": " + value + '}', ".").check;
    };
    CHECK(!kiln::Config().check.any());
    CHECK(parsed("true") == kiln::Checks::all());
    CHECK(parsed(R"(["races", "queues"])") == kiln::Checks{.races = true, .queues = true});
    CHECK_THAT(message_from<kiln::ConfigError>([&] { parsed(R"(["bound"])"); }),
               has("'check'") && has("did you mean 'bounds'"));
    CHECK_THAT(message_from<kiln::ConfigError>([&] { parsed("3"); }), has("true, false or a list"));
    for (const auto& [text, checks] : {std::pair("1", kiln::Checks::all()),
                                       {"0", {}},
                                       {"bounds, races", {.bounds = true, .races = true}}}) {
        const ScopedVariable variable("KILN_CHECK", text);
        CHECK(parsed(R"(["queues"])") == checks);
    }
}

TEST_CASE("kiln run --check prints the findings, and fails", "[checks]") {
    FOR_EACH(host_subjects());
    const Folder folder;
    const std::string file = folder.write("k" + subject.extension, subject.storing("out[1] = 5"));
    const auto run_with = [&](const std::string& flag) {
        return run_kiln({"run", "--device", subject.selector, flag, file, "k", "--global", "1",
                         "out=[0]", "--print", "out"});
    };
    const Finished found = run_with("--check");
    CHECK((found.status == 1 && found.out.empty()));
    CHECK_THAT(found.err,
               has(file + ":1") &&
                   has(": error: kernel 'k' writes out[1], but 'out' has 1 element [bounds]"));
    CHECK(run_with("--check=bounds,races").status == 1);
    CHECK(run_with("--check=race").status == 2);
}

TEST_CASE("Kiln warns once when it picks the group of a kernel that has local arrays", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked plain(subject, {});
    const kiln::Kernel kernel =
        plain.device.build("race.cl", {.defines = {{"BARRIER", 1}}}).kernel("neighbour");
    const kiln::Buffer<int> out = plain.queue.allocate<int>(64);
    plain.queue.launch(kernel, {.global = 64, .local = 64}, out);
    plain.queue.launch(plain.kernel("put"), {.global = 64}, out, 1);
    CHECK(plain.log.text().empty());
    plain.queue.launch(kernel, {.global = 64}, out);
    plain.queue.launch(kernel, {.global = 32}, out);
    CHECK(plain.log.count("bytes of local memory but no local size, so Kiln picks 64") == 1);
}
