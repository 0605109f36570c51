// Oclgrind gives a second opinion on the cases. It simulates a device, and checks what runs there.
#include "checks/cases.hpp"
#include "support/process.hpp"

using namespace test;

TEST_CASE("One topic's cases, for Oclgrind to watch", "[.]") {
    const std::string topic = std::getenv("KILN_TEST_TOPIC"); // NOLINT(concurrency-mt-unsafe)
    const bool is_faulty =
        std::getenv("KILN_TEST_FAULTY") != nullptr; // NOLINT(concurrency-mt-unsafe)
    const kiln::Device device = runtime().device("opencl");
    const kiln::Program program = device.build(case_file(topic), case_options(topic, is_faulty));
    for (const CheckCase& one : cases_of(topic)) {
        CHECK(run_case(device, program, one.kernel).size() == 128);
    }
}

TEST_CASE("Oclgrind has the same verdicts on the cases, where they don't say otherwise",
          "[checks][long]") {
    if (run({"sh", "-c", "command -v oclgrind"}).status != 0) {
        skip("the comparison with Oclgrind, which is missing");
        return;
    }
    const std::string topic = GENERATE("bounds", "uninitialized", "races", "barriers");
    const ScopedVariable chosen("KILN_TEST_TOPIC", topic);
    const auto log_of = [&](const std::optional<std::string>& faulty) {
        const ScopedVariable side("KILN_TEST_FAULTY", faulty);
        const Folder folder;
        const Finished finished =
            run({"oclgrind", topic == "uninitialized" ? "--uninitialized" : "--data-races",
                 "--build-options", "-cl-opt-disable", "--max-errors", "1000000", "--log",
                 folder / "log", product("bin/kiln-tests"), "One topic's cases*"});
        INFO(finished.out << finished.err);
        REQUIRE(finished.status == 0);
        return read_file(folder / "log");
    };
    const std::string faulty = log_of("1");
    const std::string twins = log_of(std::nullopt);
    for (const CheckCase& one : cases_of(topic)) {
        const std::string named = ' ' + one.kernel + '\n';
        const bool finds_fault = faulty.find(named) != std::string::npos;
        const bool blames_twin = twins.find(named) != std::string::npos;
        INFO(topic << ": " << one.kernel << ": " << finds_fault << blames_twin << ' '
                   << one.oclgrind);
        CHECK((finds_fault && !blames_twin) == one.oclgrind.empty());
    }
}
