#pragma once

#include <kiln/config.hpp>

#include <filesystem>
#include <map>
#include <string>

namespace kiln::detail {

/// Which layer last set each key, and to what.
struct ConfigOrigins {
    struct Entry {
        std::string json;
        std::string origin;
        /// What relative paths in the value count from.
        std::filesystem::path folder;
    };

    std::map<std::string, Entry> entries;
};

/// Where the value that `key` has now came from.
ConfigOrigins::Entry origin_of(const Config& config, const std::string& key);

} // namespace kiln::detail
