#include "config/values.hpp"

#include "base/text/byte_size.hpp"
#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "config/paths.hpp"
#include "config/selector.hpp"
#include "errors/logger.hpp"
#include "errors/raise.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include <kiln/detail/opencl_options.hpp>

namespace kiln::detail {
namespace {

/// As in JSON Schema, 2.0 and 1e9 are whole too.
bool is_whole_number(const Json& json) {
    const double number = json.is_number_float() ? json.get<double>() : -1;
    return json.is_number_unsigned() ||
           (number >= 0 && number < 0x1p64 && std::trunc(number) == number);
}

} // namespace

std::string dump(const Json& json) {
    return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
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

std::vector<std::filesystem::path> as_paths(const Value& value) {
    std::vector<std::filesystem::path> paths;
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

std::string as_standard(const Value& value) {
    std::string name = as_string(value);
    expect(!name.empty() && version_of_standard(name) != 0, value, "CL1.2, CL2.0 or CL3.0");
    return name;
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

Checks as_checks(const Value& value) try {
    const Json& json = value.json;
    expect(json.is_boolean() || json.is_array() || json.is_string(), value,
           "true, false or a list of checks");
    if (json.is_boolean()) {
        return json.get<bool>() ? Checks::all() : Checks();
    }
    return Checks::parse(json.is_array() ? base::join(as_strings(value), ",") : as_string(value));
} catch (const ConfigError& error) {
    throw std::invalid_argument(error.what());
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

} // namespace kiln::detail
