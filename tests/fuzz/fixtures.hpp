#pragma once

#include "support/files.hpp"

#include <kiln/kiln.hpp>

#include <algorithm>

namespace fuzz {

inline void require(bool holds, const char* property) {
    if (!holds) {
        throw std::logic_error(std::string("this doesn't hold: ") + property);
    }
}

/// A file of tests/kernels.
inline std::string test_file(std::string_view name) {
    kiln::SourceLookup lookup;
    kiln::EmbeddedFiles::resolver()->find(name, lookup);
    require(lookup.state == kiln::SourceLookup::State::found, "a seed is embedded");
    return lookup.text;
}

/// With a backend that takes any program, and no cache.
inline kiln::Runtime mock_runtime() {
    kiln::Config config = kiln::Config::defaults();
    config.plugin_paths = {test::product("lib/kiln-tests/mock")};
    config.backends = {"alpha"};
    config.cache.enabled = false;
    config.log_level = kiln::LogLevel::off;
    return kiln::Runtime(config);
}

} // namespace fuzz
