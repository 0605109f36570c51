#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/skips.hpp"

#if KILN_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#endif

#include <cstdlib>
#include <iostream>

namespace {

#if KILN_CATCH_VERSION >= 3
using Listener = Catch::EventListenerBase;
const std::string& name_of(const Catch::TestCaseStats& stats) { return stats.testInfo->name; }
#else
using Listener = Catch::TestEventListenerBase;
const std::string& name_of(const Catch::TestCaseStats& stats) { return stats.testInfo.name; }
#endif

class AssertionCounter final : public Listener {
public:
    using Listener::Listener;

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        test::end_test(name_of(stats), stats.totals.assertions.total());
    }
};

/// The user's own settings and caches play no part, and are left alone.
void isolate(const test::Folder& home) {
    // NOLINTBEGIN(concurrency-mt-unsafe)
    for (const char* name : {"KILN_CONFIG", "KILN_DEVICE", "KILN_LOG", "KILN_PLUGIN_PATH",
                             "KILN_CACHE_DIR", "KILN_TRACE", "KILN_CHECK"}) {
        ::unsetenv(name);
    }
    if (const char* const plugins = std::getenv("KILN_TEST_PLUGIN_PATH")) {
        ::setenv("KILN_PLUGIN_PATH", plugins, 1);
    }
    ::setenv("XDG_CONFIG_HOME", (home / "config").c_str(), 1);
    ::setenv("XDG_CACHE_HOME", (home / "cache").c_str(), 1);
    ::setenv("POCL_CACHE_DIR", (home / "pocl").c_str(), 1);
    ::setenv("CUDA_CACHE_PATH", (home / "cuda").c_str(), 1);
    ::setenv("no_proxy", "127.0.0.1,localhost", 1);
    // NOLINTEND(concurrency-mt-unsafe)
}

} // namespace

CATCH_REGISTER_LISTENER(AssertionCounter)

int main(int argc, char** argv) try {
    static const test::Folder home;
    isolate(home);
    Catch::Session session;
#if KILN_CATCH_VERSION < 3
    // A name that matches no test is a failure, as it is in later versions.
    session.configData().warnings = Catch::WarnAbout::NoTests;
#endif
    const int failures = session.run(argc, argv);
    return test::report_skips(failures != 0);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
