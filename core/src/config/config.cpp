// A configuration is built from layers, each of which wins over those before it: the defaults, the
// user's file, the application's file or text, and the environment.
#include "base/files/file.hpp"
#include "base/files/paths.hpp"
#include "base/files/user_folders.hpp"
#include "base/processes/environment.hpp"
#include "config/json_document.hpp"
#include "config/keys.hpp"
#include "config/origins.hpp"
#include "handles/access.hpp"

#include <nlohmann/json.hpp>

namespace kiln {
namespace detail {
namespace {

namespace fs = std::filesystem;

fs::path working_directory() {
    std::error_code ignored;
    return fs::current_path(ignored);
}

void note_origin(Config& config, const std::vector<std::string>& keys, const std::string& origin,
                 const fs::path& folder) {
    const auto values = flatten(config);
    auto origins = std::make_shared<ConfigOrigins>(*Access::origins(config));
    for (const std::string& key : keys) {
        origins->entries[key] = {.json = values.at(key), .origin = origin, .folder = folder};
    }
    Access::origins(config) = std::move(origins);
}

void add_layer(Config& config, const nlohmann::json& layer, const std::string& origin,
               const fs::path& folder) {
    note_origin(config, apply_layer(config, layer, origin, folder), origin, folder);
}

void add_file(Config& config, const fs::path& file) {
    const fs::path folder = base::join_paths(working_directory(), file).parent_path();
    add_layer(config, parse_json(read_config_file(file), file.string()), file.string(), folder);
}

Config with_user_file() {
    Config config = Config::defaults();
    if (const auto folder = base::user_config_folder()) {
        const fs::path file = *folder / "kiln" / "kiln.json";
        if (base::status_of(file, base::Links::follow)) {
            add_file(config, file);
        }
    }
    return config;
}

void add_environment(Config& config) {
    constexpr std::array<std::pair<const char*, const char*>, 5> variables{
        {{"KILN_DEVICE", "/device"},
         {"KILN_CACHE_DIR", "/cache/dir"},
         {"KILN_CHECK", "/check"},
         {"KILN_LOG", "/log"},
         {"KILN_TRACE", "/trace"}}};
    for (const auto& [variable, key] : variables) {
        if (const auto value = base::environment(variable)) {
            nlohmann::json layer;
            layer[nlohmann::json::json_pointer(key)] = *value;
            add_layer(config, layer, variable, working_directory());
        }
    }
}

ConfigOrigins::Entry find_origin(const Config& config, const std::string& key,
                                 const std::string& json) {
    if (const auto& origins = Access::origins(config)) {
        const auto entry = origins->entries.find(key);
        if (entry != origins->entries.end() && entry->second.json == json) {
            return entry->second;
        }
    }
    return {.json = json, .origin = "explicit", .folder = working_directory()};
}

} // namespace

ConfigOrigins::Entry origin_of(const Config& config, const std::string& key) {
    return find_origin(config, key, flatten(config)[key]);
}

} // namespace detail

Config::Config(std::shared_ptr<const detail::ConfigOrigins> origins)
    : origins_(std::move(origins)) {}

Config::Config() : Config(detail::with_user_file()) {
    if (const auto file = base::environment("KILN_CONFIG")) {
        detail::add_file(*this, *file);
    }
    detail::add_environment(*this);
}

Config Config::load(const std::filesystem::path& file) {
    Config config = detail::with_user_file();
    detail::add_file(config, file);
    detail::add_environment(config);
    return config;
}

Config Config::parse(std::string_view json, const std::filesystem::path& folder) {
    const std::string origin = "JSON text";
    Config config = detail::with_user_file();
    detail::add_layer(config, detail::parse_json(std::string(json), origin), origin,
                      base::join_paths(detail::working_directory(), folder));
    detail::add_environment(config);
    return config;
}

Config Config::defaults() {
    auto origins = std::make_shared<detail::ConfigOrigins>();
    Config config(origins);
    if (const auto folder = base::user_cache_folder()) {
        config.cache.dir = *folder / "kiln";
    }
    for (auto& [key, json] : detail::flatten(config)) {
        origins->entries[key] = {.json = std::move(json), .origin = "default", .folder = {}};
    }
    return config;
}

std::vector<Setting> Config::settings() const {
    std::vector<Setting> settings;
    for (const auto& [key, json] : detail::flatten(*this)) {
        settings.push_back({key, json, detail::find_origin(*this, key, json).origin});
    }
    return settings;
}

} // namespace kiln
