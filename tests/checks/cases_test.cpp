#include "checks/cases.hpp"
#include "checks/checked.hpp"

#include <algorithm>

using namespace test;

namespace {

bool is_expected(const kiln::CheckFinding& finding, const CheckCase& expected) {
    const std::size_t other = expected.other_line != 0 ? expected.other_line : expected.line;
    const bool has_lines =
        finding.check == kiln::Check::races
            ? std::minmax(finding.line, finding.other_line) == std::minmax(expected.line, other)
            : finding.line == expected.line;
    const std::string text = to_string(finding);
    return has_lines && finding.kernel == expected.kernel &&
           std::ranges::all_of(expected.parts, [&](const std::string& part) {
               return text.find(part) != std::string::npos;
           });
}

void check_cases(const Subject& subject, const std::string& topic,
                 const kiln::Checks& checks = kiln::Checks::all()) {
    const Checked checked(subject, checks);
    const kiln::Program twins =
        checked.device.build(case_file(topic), case_options(topic, /*is_faulty=*/false));
    const kiln::Program unchecked =
        subject.device().build(case_file(topic), case_options(topic, /*is_faulty=*/false));
    const kiln::Program faulty =
        checked.device.build(case_file(topic), case_options(topic, topic != "sound"));
    const std::vector<CheckCase> cases = cases_of(topic);
    REQUIRE(cases.size() == twins.kernels().size());
    // A driver for a CPU takes a second for each case, so the suite gives it a sample.
    const bool is_slow = subject.is_opencl() && checked.device.info().type == kiln::DeviceType::cpu;
    const std::size_t step = is_slow ? std::max(4 / random_seeds(1), 1U) : 1;
    for (std::size_t index = 0; index < cases.size(); index += step) {
        const CheckCase& one = cases[index];
        INFO(topic << ": " << one.kernel);
        std::vector<int> result;
        CHECK(findings_from([&] { result = run_case(checked.device, twins, one.kernel); }).empty());
        CHECK(result == run_case(subject.device(), unchecked, one.kernel));
        if (topic == "sound") {
            continue;
        }
        try {
            run_case(checked.device, faulty, one.kernel);
            FAIL_CHECK("nothing was found");
        } catch (const kiln::CheckError& error) {
            INFO(error.what());
            const auto found = std::ranges::find_if(
                error.findings(), [&](const auto& each) { return is_expected(each, one); });
            CHECK((found != error.findings().end() &&
                   (topic == "modern" || to_string(found->check) == topic)));
            // A race may also let a work-item read what isn't written yet, or have a second pair of
            // lines.
            CHECK((error.findings().size() == 1 || topic == "races"));
        }
    }
    CHECK(checked.log.text().empty());
}

/// The drivers take a while for each kernel, so only the long suite has them.
void check_topics(const Subject& subject) {
    const std::string topic =
        GENERATE("bounds", "uninitialized", "races", "barriers", "arithmetic", "sound", "modern");
    if (!subject.has_device) {
        kiln::Config config = kiln::Config::defaults();
        const Log log;
        config.log = Log(log).callback();
        config.check = kiln::Checks::all();
        subject.target(kiln::Runtime(config))
            .compile(case_file(topic), case_options(topic, /*is_faulty=*/true));
        CHECK(log.text().empty());
    } else if (topic != "modern" ||
               has_features(subject,
                            {"cl_khr_subgroups", "__opencl_c_work_group_collective_functions"})) {
        check_cases(subject, topic);
    }
}

} // namespace

TEST_CASE("Each faulty kernel is reported at its line, and its twin is silent and right",
          "[checks]") {
    FOR_EACH(translators());
    check_topics(subject);
}

TEST_CASE("The same goes for the faulty kernels on OpenCL drivers", "[checks][long]") {
    FOR_EACH(opencl_drivers());
    check_topics(subject);
}

TEST_CASE("Each check also works alone", "[checks][long]") {
    FOR_EACH(opencl_c_subjects());
    const std::string topic = GENERATE("uninitialized", "races", "barriers");
    if (subject.is_opencl()) {
        skip("single checks on OpenCL drivers, which take long to compile them");
        return;
    }
    check_cases(subject, topic, kiln::Checks::parse(topic));
}

TEST_CASE("There are at least 60 faulty kernels", "[checks]") {
    std::size_t count = 0;
    for (const char* topic : {"bounds", "uninitialized", "races", "barriers", "arithmetic"}) {
        count += static_cast<std::size_t>(std::ranges::count_if(cases_of(topic), &CheckCase::line));
    }
    CHECK(count >= 60);
}
