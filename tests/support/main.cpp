#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"
#include "support/files.hpp"

#if KILN_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#endif

#include <cstdlib>
#include <iostream>
#include <set>

namespace {

/// What CTest takes as "skipped".
constexpr int exit_skipped = 77;

std::set<std::string>& skips() {
    static std::set<std::string> reasons;
    return reasons;
}

/// The user's own settings and caches play no part, and are left alone.
void isolate(const test::Folder& home) {
    // NOLINTBEGIN(concurrency-mt-unsafe)
    for (const char* name : {"KILN_CONFIG", "KILN_DEVICE", "KILN_LOG", "KILN_PLUGIN_PATH",
                             "KILN_CACHE_DIR", "KILN_TRACE"}) {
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

void test::skip(const std::string& reason) { skips().insert(reason); }

int main(int argc, char** argv) try {
    static const test::Folder home;
    isolate(home);
    const int failures = Catch::Session().run(argc, argv);
    for (const std::string& reason : skips()) {
        std::cout << "SKIPPED: " << reason << '\n';
    }
    const bool only_gpu_tests = argc == 2 && std::string_view(argv[1]) == "[gpu]";
    if (failures == 0 && only_gpu_tests && !skips().empty()) {
        return exit_skipped;
    }
    return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
