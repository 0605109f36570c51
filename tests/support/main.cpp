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
    for (const char* name :
         {"KILN_CONFIG", "KILN_DEVICE", "KILN_LOG", "KILN_CACHE_DIR", "KILN_TRACE", "KILN_CHECK"}) {
        test::set_variable(name, std::nullopt);
    }
    test::set_variable("KILN_PLUGIN_PATH", test::get_variable("KILN_TEST_PLUGIN_PATH"));
    test::set_variable(test::config_variable, home / "config");
    test::set_variable(test::cache_variable, home / "cache");
    test::set_variable("CUDA_CACHE_PATH", home / "cuda");
    test::set_variable("no_proxy", "127.0.0.1,localhost");
    if (!test::on_windows) {
        // Under Wine, PoCL is a library of Linux, to which this would be no path.
        test::set_variable("POCL_CACHE_DIR", home / "pocl");
    }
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
