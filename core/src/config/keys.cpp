#include "config/keys.hpp"

#include "api/logger.hpp"
#include "api/raise.hpp"
#include "base/text/byte_size.hpp"
#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "config/paths.hpp"
#include "runtime/selector.hpp"
#include "source/defines.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace kiln::detail {
namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;

/// A value to read. The readers throw std::invalid_argument with the reason.
struct Value {
    const Json& json;
    const Path& folder;
};

std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void expect(bool fits, const Value& value, std::string_view what) {
    if (!fits) {
        const std::string_view hint =
            value.json.is_string() && what.starts_with("a list") ? "; put it in [ ]" : "";
        const std::string got =
            value.json.is_null()
                ? "null"
                : fmt::format("the {} {:.60}", value.json.type_name(), dump(value.json));
        throw std::invalid_argument(fmt::format("expected {}, but got {}{}", what, got, hint));
    }
}

/// As in JSON Schema, 2.0 and 1e9 are whole too.
bool is_whole_number(const Json& json) {
    const double number = json.is_number_float() ? json.get<double>() : -1;
    return json.is_number_unsigned() ||
           (number >= 0 && number < 0x1p64 && std::trunc(number) == number);
}

bool as_bool(const Value& value) {
    expect(value.json.is_boolean(), value, "true or false");
    return value.json.get<bool>();
}

std::string as_string(const Value& value) {
    expect(value.json.is_string(), value, "a string");
    return value.json.get<std::string>();
}

std::vector<std::string> as_strings(const Value& value) {
    expect(value.json.is_array(), value, "a list of strings");
    std::vector<std::string> strings;
    for (const Json& item : value.json) {
        strings.push_back(as_string({item, value.folder}));
    }
    return strings;
}

std::vector<Path> as_paths(const Value& value) {
    std::vector<Path> paths;
    for (const std::string& text : as_strings(value)) {
        paths.push_back(expand_path(text, value.folder));
    }
    return paths;
}

std::vector<std::string> as_backends(const Value& value) {
    std::vector<std::string> names = as_strings(value);
    for (std::string& name : names) {
        name = base::lower_case(base::trim(name));
    }
    return names;
}

std::string as_selector(const Value& value) {
    std::string text = as_string(value);
    try {
        Selector::parse(text);
    } catch (const ConfigError& error) {
        throw std::invalid_argument(error.what());
    }
    return text;
}

std::uint64_t as_size(const Value& value) {
    std::optional<std::uint64_t> size;
    if (is_whole_number(value.json)) {
        size = value.json.get<std::uint64_t>();
    } else if (value.json.is_string()) {
        size = base::parse_byte_size(value.json.get<std::string>());
    }
    expect(size.has_value(), value, "a size such as \"2GiB\", or a number of bytes");
    return size.value_or(0);
}

std::size_t as_count(const Value& value, std::size_t least, std::size_t most) {
    expect(is_whole_number(value.json) && value.json >= least && value.json <= most, value,
           fmt::format("a whole number from {} to {}", least, most));
    return value.json.get<std::size_t>();
}

std::string as_trace(const Value& value) {
    const std::string text = as_string(value);
    if (text.empty() || base::lower_case(text) == "summary") {
        return base::lower_case(text);
    }
    return expand_path(text, value.folder).string();
}

LogLevel as_log_level(const Value& value) {
    const std::string text = base::lower_case(base::trim(as_string(value)));
    std::vector<std::string> names;
    for (const LogLevel level :
         {LogLevel::off, LogLevel::error, LogLevel::warning, LogLevel::info, LogLevel::debug}) {
        if (names.emplace_back(to_string(level)) == text) {
            return level;
        }
    }
    throw std::invalid_argument(fmt::format("'{}' is not one of {}{}", text, base::join(names),
                                            base::did_you_mean(text, names)));
}

Define as_define(const Value& value) {
    const Json& json = value.json;
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number_float()) {
        return json.get<double>();
    }
    if (json.is_number_unsigned() && !std::in_range<std::int64_t>(json.get<std::uint64_t>())) {
        return json.get<std::uint64_t>();
    }
    if (json.is_number()) {
        const auto number = json.get<std::int64_t>();
        return std::in_range<int>(number) ? Define(static_cast<int>(number)) : Define(number);
    }
    expect(json.is_string(), value, "a number, a boolean or a string");
    return json.get<std::string>();
}

OptionValue as_option(const Value& value) {
    if (value.json.is_boolean()) {
        return value.json.get<bool>();
    }
    if (value.json.is_number_integer() || is_whole_number(value.json)) {
        expect(value.json.get<double>() < 0x1p63, value, "an integer below 2^63");
        return value.json.get<std::int64_t>();
    }
    expect(value.json.is_string(), value, "a string, an integer or a boolean");
    return value.json.get<std::string>();
}

Json show_paths(const std::vector<Path>& paths) {
    return std::vector<std::string>(paths.begin(), paths.end());
}

/// A define as the number that its text spells, else as text.
Json show_define(const Define& define) {
    Json number = Json::parse(define.text(), nullptr, /*allow_exceptions=*/false);
    return number.is_number() ? number : Json(define.text());
}

/// A key with a fixed name. Those whose names the user chooses are in LayerReader::read_named.
struct Key {
    std::string_view name;
    void (*read)(Config&, const Value&);
    Json (*show)(const Config&);
};

template <std::optional<bool> BuildOptions::* Flag>
constexpr Key build_flag(std::string_view name) {
    return {name, [](Config& c, const Value& v) { c.build.*Flag = as_bool(v); },
            [](const Config& c) { return Json((c.build.*Flag).value_or(false)); }};
}

template <std::vector<Path> Config::* List> constexpr Key path_list(std::string_view name) {
    return {name, [](Config& c, const Value& v) { c.*List = as_paths(v); },
            [](const Config& c) { return show_paths(c.*List); }};
}

constexpr std::array keys{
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
    build_flag<&BuildOptions::fast_math>("build.fast_math"),
    build_flag<&BuildOptions::debug>("build.debug"),
    build_flag<&BuildOptions::line_info>("build.line_info"),
    build_flag<&BuildOptions::warnings_as_errors>("build.warnings_as_errors"),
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
    Key{"workers.count", [](Config& c, const Value& v) { c.workers.count = as_count(v, 0, 1024); },
        [](const Config& c) { return Json(c.workers.count); }},
    Key{"workers.timeout_ms",
        [](Config& c, const Value& v) {
            c.workers.timeout = std::chrono::milliseconds(as_count(v, 1, 86'400'000));
        },
        [](const Config& c) { return Json(c.workers.timeout.count()); }},
    Key{"trace", [](Config& c, const Value& v) { c.trace = as_trace(v); },
        [](const Config& c) { return Json(c.trace); }},
    Key{"log", [](Config& c, const Value& v) { c.log_level = as_log_level(v); },
        [](const Config& c) { return Json(to_string(c.log_level)); }},
};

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
        const auto* const known = std::ranges::find(keys, key, &Key::name);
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
