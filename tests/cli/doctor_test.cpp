#include "support/devices.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

using namespace test;

TEST_CASE("kiln doctor runs a kernel on each device, and shows the plugins and the cache",
          "[cli]") {
    const Finished result = run_kiln({"doctor"});
    INFO(result.out << result.err);
    for (const Subject& subject : opencl_c_subjects()) {
        CHECK_THAT(result.out, has("ok       device   " + subject.selector + ": " +
                                   subject.device().name() + ": it compiled and ran a kernel"));
    }
    CHECK_THAT(result.out, has("ok       plugin   opencl: ") && has("ok       driver   opencl: ") &&
                               has("ok       cache "));
}

// The cache key has this file's stamp too.
TEST_CASE("Each OpenCL driver is known by its own file, and not the loader's", "[device]") {
    FOR_EACH(opencl_drivers());
    std::size_t drivers = 0;
    for (const kiln::Finding& finding : runtime().examine()) {
        if (finding.topic == "driver" && finding.subject == "opencl" &&
            finding.grade == kiln::Grade::ok) {
            const std::size_t at = finding.detail.find(", from /");
            INFO(finding.detail);
            REQUIRE(at != std::string::npos);
            CHECK(std::filesystem::is_regular_file(finding.detail.substr(at + 7)));
            CHECK_THAT(finding.detail, !has("libOpenCL.so"));
            ++drivers;
        }
    }
    CHECK(drivers > 0);
}

TEST_CASE("kiln doctor gives a fix for each problem, also as JSON", "[cli]") {
    const Folder folder;
    folder.write("plugins/libkiln-broken.so", "text");
    const ScopedVariable plugins("KILN_PLUGIN_PATH", folder / "plugins");
    const ScopedVariable cache("KILN_CACHE_DIR", folder.write("a file", "") / "cache");
    const ScopedVariable drivers("OCL_ICD_VENDORS",
                                 folder.write("icd/gone.icd", "libgone.so.1\n").parent_path());
    const ScopedVariable more_drivers("OCL_ICD_FILENAMES", std::nullopt);
    const ScopedVariable toolkit("CUDA_BIN_PATH", folder / "no toolkit");
    const auto problems_of = [](const Words& words) {
        const Finished result = run_kiln(words);
        const auto report = nlohmann::json::parse(result.out);
        CHECK(result.status == 1);
        CHECK(report["ok"] == false);
        std::string problems;
        for (const auto& finding : report["findings"]) {
            if (finding["grade"] == "problem") {
                CHECK(!finding["fix"].get<std::string>().empty());
                problems += finding["topic"].get<std::string>() + ' ' +
                            finding["subject"].get<std::string>() + ": " +
                            finding["detail"].get<std::string>() + '\n';
            }
        }
        return problems;
    };
    const std::string problems = problems_of({"doctor", "--json", "--device", "opencl"});
    CHECK_THAT(problems, has("plugin broken: ") && has("nothing can be stored") &&
                             has("gone.icd: libgone.so.1") &&
                             has("device default: no device matches 'opencl'"));
    if (exists(product("lib/kiln/libkiln-cuda.so"))) {
        CHECK_THAT(problems, has("toolkit CUDA_BIN_PATH: no NVRTC or nvcc is in"));
    }
    CHECK_THAT(
        problems_of({"doctor", "--json", "--config", folder.write("a.json", R"({"devise": 1})")}),
        has("config not used: ") && has("did you mean 'device'?"));
}

TEST_CASE("A stale CUDA_BIN_PATH is a warning, and the search goes on", "[cli]") {
    FOR_EACH(cuda_translators());
    const Folder folder;
    const ScopedVariable toolkit("CUDA_BIN_PATH", folder / "gone");
    const Finished result =
        run_kiln({"build", folder.write("a.cl", subject.storing("1")), "--target", "cuda:sm_90"});
    CHECK(result.status == 0);
    CHECK_THAT(result.err, has("warning: ignoring CUDA_BIN_PATH: no NVRTC or nvcc is in " +
                               (folder / "gone").string()));
}
