// The configuration's keys: one table that says how each is read and shown.
#include "config/keys.hpp"

#include "base/text/byte_size.hpp"
#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "config/defines.hpp"
#include "config/paths.hpp"
#include "config/values.hpp"
#include "errors/logger.hpp"
#include "errors/raise.hpp"

#include <kiln/detail/build_flags.hpp>

#include <nlohmann/json.hpp>

namespace kiln::detail {
namespace {

using Path = std::filesystem::path;

Json show_paths(const std::vector<Path>& paths) {
    Json texts = Json::array();
    for (const Path& path : paths) {
        texts.push_back(path.string());
    }
    return texts;
}

/// A define as the number that its text spells, else as text.
Json show_define(const Define& define) {
    Json number = Json::parse(define.text(), nullptr, /*allow_exceptions=*/false);
    return number.is_number() ? number : Json(define.text());
}

Json show_checks(const Checks& checks) {
    const std::string names = to_string(checks);
    return checks.any() && checks != Checks::all() ? Json(base::split(names, ','))
                                                   : Json(checks.any());
}

/// A key with a fixed name. Those whose names the user chooses are in LayerReader::read_named.
struct Key {
    std::string_view name;
    void (*read)(Config&, const Value&);
    Json (*show)(const Config&);
};

template <std::size_t Index> constexpr Key build_flag() {
    return {build_flags[Index].config_key,
            [](Config& c, const Value& v) { c.build.*build_flags[Index].option = as_bool(v); },
            [](const Config& c) { return Json(build_flags[Index].is_on(c.build)); }};
}

template <std::vector<Path> Config::* List> constexpr Key path_list(std::string_view name) {
    return {name, [](Config& c, const Value& v) { c.*List = as_paths(v); },
            [](const Config& c) { return show_paths(c.*List); }};
}

template <std::size_t... Flags> constexpr auto list_keys(std::index_sequence<Flags...> /*flags*/) {
    return std::array{
        Key{"backends", [](Config& c, const Value& v) { c.backends = as_backends(v); },
            [](const Config& c) { return c.backends ? Json(*c.backends) : Json(); }},
        path_list<&Config::plugin_paths>("plugin_paths"),
        path_list<&Config::search_paths>("search_paths"),
        path_list<&Config::include_roots>("include_roots"),
        path_list<&Config::bundles>("bundles"),
        Key{"device", [](Config& c, const Value& v) { c.device = as_selector(v); },
            [](const Config& c) { return Json(c.device); }},
        Key{"build.undefines", [](Config& c, const Value& v) { c.build.undefines = as_strings(v); },
            [](const Config& c) { return Json(c.build.undefines); }},
        Key{"build.standard", [](Config& c, const Value& v) { c.build.standard = as_standard(v); },
            [](const Config& c) {
                return Json(c.build.standard.empty() ? "CL1.2" : c.build.standard);
            }},
        build_flag<Flags>()...,
        Key{"cache.enabled", [](Config& c, const Value& v) { c.cache.enabled = as_bool(v); },
            [](const Config& c) { return Json(c.cache.enabled); }},
        Key{"cache.dir",
            [](Config& c, const Value& v) { c.cache.dir = expand_path(as_string(v), v.folder); },
            [](const Config& c) { return Json(c.cache.dir.string()); }},
        Key{"cache.max_size", [](Config& c, const Value& v) { c.cache.max_size = as_size(v); },
            [](const Config& c) { return Json(base::format_byte_size(c.cache.max_size)); }},
        Key{"pool.max_size", [](Config& c, const Value& v) { c.pool.max_size = as_size(v); },
            [](const Config& c) {
                return c.pool.max_size ? Json(base::format_byte_size(*c.pool.max_size)) : Json();
            }},
        Key{"workers.enabled", [](Config& c, const Value& v) { c.workers.enabled = as_bool(v); },
            [](const Config& c) { return Json(c.workers.enabled); }},
        Key{"workers.count",
            [](Config& c, const Value& v) { c.workers.count = as_count(v, 0, 1024); },
            [](const Config& c) { return Json(c.workers.count); }},
        Key{"workers.timeout_ms",
            [](Config& c, const Value& v) {
                c.workers.timeout = std::chrono::milliseconds(as_count(v, 1, 86'400'000));
            },
            [](const Config& c) { return Json(c.workers.timeout.count()); }},
        Key{"trace", [](Config& c, const Value& v) { c.trace = as_trace(v); },
            [](const Config& c) { return Json(c.trace); }},
        Key{"check", [](Config& c, const Value& v) { c.check = as_checks(v); },
            [](const Config& c) { return show_checks(c.check); }},
        Key{"log", [](Config& c, const Value& v) { c.log_level = as_log_level(v); },
            [](const Config& c) { return Json(to_string(c.log_level)); }},
    };
}

constexpr auto keys = list_keys(std::make_index_sequence<build_flags.size()>());

constexpr std::array<std::string_view, 7> sections{
    "build", "build.defines", "build.raw_options", "cache", "options", "pool", "workers"};

/// Looks among the key's siblings first, then for a key that belongs in another section.
std::string suggest(const std::string& section, const std::string& name) {
    std::vector<std::string> known(sections.begin(), sections.end());
    for (const Key& key : keys) {
        known.emplace_back(key.name);
    }
    std::vector<std::string> siblings;
    std::string elsewhere;
    for (const std::string& key : known) {
        const std::size_t last = key.rfind('.') + 1;
        if (key.substr(0, last) == section) {
            siblings.push_back(key.substr(last));
        } else if (key == name || key.substr(last) == name) {
            elsewhere =
                fmt::format("; did you mean '{}' inside {}?", key.substr(last),
                            last == 0 ? "the top level" : "'" + key.substr(0, last - 1) + "'");
        }
    }
    const std::string typo = base::did_you_mean(name, siblings);
    const std::string& hint = elsewhere.empty() ? typo : elsewhere;
    return hint.empty() ? "; the keys here are " + base::join(siblings) : hint;
}

class LayerReader {
public:
    LayerReader(Config& config, const std::string& origin, const Path& folder)
        : config_(config), origin_(origin), folder_(folder) {}

    /// `section` is empty, or ends in a dot.
    void read_section(const std::string& section, const Json& object) {
        for (const auto& item : object.items()) {
            try {
                read_key(section, item.key(), {item.value(), folder_});
            } catch (const std::invalid_argument& error) {
                raise(ErrorCode::invalid_config, "{}: '{}{}': {}", origin_, section, item.key(),
                      error.what());
            }
        }
    }

    std::vector<std::string> keys_set;

private:
    void read_key(const std::string& section, const std::string& name, const Value& value) {
        const std::string key = section + name;
        const bool plain = name.find('.') == std::string::npos;
        if (key == "$schema" || read_named(section, name, value)) {
            return;
        }
        if (section == "options." || (plain && std::ranges::count(sections, key) != 0)) {
            expect(value.json.is_object(), value, "an object");
            read_section(base::lower_case(key) + '.', value.json);
            return;
        }
        const auto known = std::ranges::find(keys, key, &Key::name);
        if (!plain || known == keys.end()) {
            raise(ErrorCode::invalid_config, "{}: unknown key '{}'{}", origin_, key,
                  suggest(section, name));
        }
        known->read(config_, value);
        keys_set.push_back(key);
    }

    bool read_named(const std::string& section, std::string name, const Value& value) {
        constexpr std::string_view options = "options.";
        if (section == "build.defines.") {
            const Define define = as_define(value);
            if (const auto problem = why_not_a_define(name, define)) {
                throw std::invalid_argument(*problem);
            }
            config_.build.defines[name] = define;
        } else if (section == "build.raw_options.") {
            name = base::lower_case(name);
            config_.build.raw_options[name] = as_strings(value);
        } else if (section.starts_with(options) && section != options) {
            const auto plugin = section.substr(options.size(), section.size() - options.size() - 1);
            config_.options[plugin][name] = as_option(value);
        } else {
            return false;
        }
        keys_set.push_back(section + name);
        return true;
    }

    Config& config_;
    const std::string& origin_;
    const Path& folder_;
};

} // namespace

std::vector<std::string> apply_layer(Config& config, const Json& layer, const std::string& origin,
                                     const Path& folder) {
    if (!layer.is_object()) {
        raise(ErrorCode::invalid_config, "{}: expected an object, {{ ... }}, but got {:.60}",
              origin, dump(layer));
    }
    LayerReader reader(config, origin, folder);
    reader.read_section("", layer);
    return reader.keys_set;
}

std::map<std::string, std::string> flatten(const Config& config) {
    std::map<std::string, std::string> values;
    for (const Key& key : keys) {
        values.emplace(key.name, dump(key.show(config)));
    }
    for (const auto& [name, define] : config.build.defines) {
        values.emplace("build.defines." + name, dump(show_define(define)));
    }
    for (const auto& [backend, options] : config.build.raw_options) {
        values.emplace("build.raw_options." + backend, dump(options));
    }
    for (const auto& [plugin, options] : config.options) {
        for (const auto& [name, value] : options) {
            values.emplace(fmt::format("options.{}.{}", plugin, name),
                           std::visit([](const auto& held) { return dump(held); }, value));
        }
    }
    return values;
}

} // namespace kiln::detail
