#pragma once

#include "support/devices.hpp"

namespace test {

/// Settings with only the mock backends of tests/fixtures, and a cache of their own.
struct MockSetup {
    MockSetup() {
        config.plugin_paths = {product("lib/kiln-tests/mock")};
        config.backends = {"alpha", "beta"};
        config.cache.dir = folder / "cache";
        config.log_level = kiln::LogLevel::info;
        config.log = log.callback();
    }

    Folder folder;
    Log log;
    kiln::Config config = kiln::Config::defaults();
};

} // namespace test
