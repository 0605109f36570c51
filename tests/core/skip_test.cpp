// The suite's own guards. Each test starts the suite again, with itself as the only test.

#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

namespace {

/// What the test is to do as the child; empty in the parent.
std::string child_role() {
    const char* const role = std::getenv("KILN_TEST_ROLE"); // NOLINT(concurrency-mt-unsafe)
    return role != nullptr ? role : "";
}

Finished run_as_child(const std::string& test, const std::string& role,
                      const std::optional<std::string>& required = {}) {
    const ScopedVariable own_role("KILN_TEST_ROLE", role);
    const ScopedVariable requirement("KILN_TEST_REQUIRE", required);
    const ScopedVariable device("KILN_TEST_DEVICE", "alpha");
    const ScopedVariable plugins("KILN_TEST_PLUGIN_PATH", product("lib/kiln-tests/mock"));
    return run({product("bin/kiln-tests"), test});
}

} // namespace

TEST_CASE("A test that asserts nothing fails unless it says that it is skipped", "[core]") {
    if (child_role() == "silent") {
        FOR_EACH(subjects());
        return;
    }
    if (child_role() == "no subject") {
        FOR_EACH(std::vector<Subject>());
        return;
    }
    const std::string self = "A test that asserts nothing fails*";
    const Finished silent = run_as_child(self, "silent");
    CHECK(silent.status == 1);
    CHECK_THAT(silent.out, has("FAILED: the test 'A test that asserts nothing"));
    const Finished skipped = run_as_child(self, "no subject");
    CHECK(skipped.status == 77);
    CHECK_THAT(skipped.out, has("SKIPPED: the test 'A test that asserts nothing"));
    CHECK(run_as_child("no test has this name", "none").status == 1);
}

TEST_CASE("KILN_TEST_REQUIRE turns the skip for a missing device into a failure", "[core]") {
    if (!child_role().empty()) {
        FOR_EACH(cuda_gpus());
        FAIL("the mock is no CUDA device");
    }
    const std::string self = "KILN_TEST_REQUIRE turns*";
    CHECK(run_as_child(self, "cuda test").status == 77);
    CHECK(run_as_child(self, "cuda test", "alpha").status == 77);
    for (const char* required : {"cuda", "alpha:name=nobody", "beta", "no selector"}) {
        const Finished failed = run_as_child(self, "cuda test", required);
        CHECK(failed.status == 1);
        CHECK_THAT(failed.out, has("KILN_TEST_REQUIRE=") || has("not a device selector"));
    }
}
