#include "support/algorithms.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

/// Each WAY doubles `x`: 0 slowly, 1 quickly, 2 wrongly, 3 not at all, and 4 almost exactly.
constexpr const char* tunable = R"(
#if WAY == 3
#error this way is closed
#endif
kernel void twice(global float* x, int n) {
    uint waste = n;
    for (int step = 0; step < (WAY == 1 || WAY == 2 ? 1 : 300000); ++step) waste += waste * waste | 1;
    const int i = get_global_id(0) + (waste == 12345);
    if (i < n) x[i] *= WAY == 2 && i == 5 ? 3 : WAY == 4 ? 2.000001f : 2;
})";

struct TunerSetup {
    explicit TunerSetup(const Subject& subject) {
        config.cache.dir = folder / "cache";
        config.log = log.callback();
        queue = subject.device(kiln::Runtime(config)).queue();
        x = queue.upload(counting<float>(8));
        problem.arguments = {x, 8};
    }

    Folder folder;
    Log log;
    kiln::Config config = kiln::Config::defaults();
    kiln::Queue queue;
    kiln::Buffer<float> x;
    algorithms::TuningProblem problem{.source = folder.write("twice.cl", tunable),
                                      .kernel = "twice",
                                      .range = {.global = 8, .local = 4},
                                      .candidates = algorithms::combinations({{"WAY", {0, 1}}})};
};

} // namespace

TEST_CASE("The tuner takes the fastest right candidate, and leaves the buffers as they were",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    TunerSetup setup(subject);
    setup.problem.candidates = algorithms::combinations({{"WAY", {0, 2, 3, 4, 1}}}, {4, 3});
    std::vector<std::size_t> steps;
    setup.problem.progress = [&](std::size_t done, std::size_t) { steps.push_back(done); };
    const algorithms::Tuned tuned = tune(setup.queue, setup.problem);

    CHECK(to_string(tuned.best) == "-DWAY=1 --local 4");
    CHECK(steps == counting<std::size_t>(11));
    REQUIRE(tuned.trials.size() == 10);
    CHECK_THAT(tuned.trials[1].failure, has("divide"));
    CHECK_THAT(tuned.trials[2].failure, has("'x' differs from the reference's at byte 20"));
    CHECK_THAT(tuned.trials[4].failure, has("twice.cl:3") && has("this way is closed"));
    CHECK(tuned.trials[6].failure.empty());
    CHECK(setup.queue.download(setup.x) == counting<float>(8));
    setup.queue.launch(tuned.kernel, tuned.range, setup.x, 8);
    CHECK(setup.queue.download(setup.x).back() == 14);

    setup.problem.tolerance = 0;
    CHECK_THAT(tune(setup.queue, setup.problem).trials[6].failure, has("differs"));
    setup.problem.candidates = algorithms::combinations({{"WAY", {3, 1}}});
    CHECK_THROWS_AS(tune(setup.queue, setup.problem), kiln::CompileError);
}

TEST_CASE("A tuning is remembered for its size and its source, and outlasts the cache",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    TunerSetup setup(subject);
    algorithms::TuningProblem& problem = setup.problem;
    CHECK(!tune(setup.queue, problem).remembered);
    const kiln::Device later = subject.device(kiln::Runtime(setup.config));
    later.runtime().clear_cache();
    CHECK(to_string(find_tuned(later, problem).value().best) == "-DWAY=1");
    CHECK(tune(setup.queue, problem).remembered);

    problem.arguments.back() = 7;
    CHECK(!find_tuned(later, problem));
    problem.arguments.back() = std::size_t{8};
    CHECK(find_tuned(later, problem));
    problem.range.local = 2;
    CHECK(!find_tuned(later, problem));
    problem.range.local = 4;
    setup.folder.write("twice.cl", std::string(tunable) + "// edited");
    CHECK(!find_tuned(later, problem));

    std::filesystem::remove_all(setup.folder / "cache/tuning");
    CHECK(!tune(setup.queue, problem).remembered);
    const Path record = files_below(setup.folder / "cache/tuning").at(0);
    // A winner that was chosen from times of 0 is none.
    auto untimed = nlohmann::ordered_json::parse(read_file(record));
    untimed["trials"][0]["seconds"] = 0;
    setup.folder.write(record, untimed.dump());
    CHECK(!find_tuned(later, problem));
    setup.folder.write(record, read_file(record).substr(0, 100));
    CHECK(!tune(setup.queue, problem).remembered);

    std::filesystem::remove_all(record.parent_path());
    setup.folder.write(record.parent_path(), "a file is in the way");
    CHECK(!tune(setup.queue, problem).remembered);
    CHECK(setup.log.count("the tuning is not remembered") == 1);
}

TEST_CASE("The tuner's tolerance counts from what was written, and it warns if nothing was",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    TunerSetup setup(subject);
    setup.problem.candidates = algorithms::combinations({{"WAY", {1, 2}}});
    setup.problem.arguments.back() = 7;
    setup.queue.fill(setup.x.slice(7), 1e30f);
    CHECK_THAT(tune(setup.queue, setup.problem).trials[1].failure, has("differs"));
    CHECK(setup.log.text().empty());
    setup.problem.arguments.back() = 0;
    tune(setup.queue, setup.problem);
    CHECK(setup.log.count("changes none of these arguments") == 1);
}

TEST_CASE("kiln tune prints each candidate and the best, and then remembers it", "[cli]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    const ScopedVariable cache("KILN_CACHE_DIR", folder / "cache");
    Words words{"tune",
                folder.write("twice.cl", tunable),
                "twice",
                "--device",
                subject.selector,
                "--global",
                "7",
                "--try",
                "WAY=0,2,1",
                "--try-local",
                "4",
                "--round-up",
                "x=[1,2,3,4,5,6,7]",
                "n=7"};
    const Finished first = run_kiln(words);
    CHECK(first.status == 0);
    CHECK_THAT(first.out,
               has("dropped: 'x' differs") && has("\nbest: -DWAY=1 --local 4 --global 8\n"));

    words.emplace_back("--json");
    const auto json = nlohmann::json::parse(run_kiln(words).out);
    CHECK(json.at("remembered") == true);
    CHECK(json.at("best").dump() == R"({"defines":{"WAY":"1"},"global":[8],"local":[4]})");
    CHECK(run_kiln({"tune", "twice.cl", "twice", "--global", "7"}).status == 2);
}
