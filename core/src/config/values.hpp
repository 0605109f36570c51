// Turns the JSON values of a configuration into Kiln's types. For a value that doesn't fit, each
// function throws std::invalid_argument with what was expected; the caller adds the key and the
// file.
#pragma once

#include <kiln/config.hpp>

#include <nlohmann/json_fwd.hpp>

namespace kiln::detail {

using Json = nlohmann::json;

struct Value {
    const Json& json;
    /// What a relative path in it counts from.
    const std::filesystem::path& folder;
};

/// On one line.
std::string dump(const Json& json);

/// Throws "expected `what`, but got ..." unless the value `fits`.
void expect(bool fits, const Value& value, std::string_view what);

bool as_bool(const Value& value);
std::string as_string(const Value& value);
std::vector<std::string> as_strings(const Value& value);
std::vector<std::filesystem::path> as_paths(const Value& value);
std::vector<std::string> as_backends(const Value& value);
std::string as_selector(const Value& value);
std::string as_standard(const Value& value);
std::uint64_t as_size(const Value& value);
std::size_t as_count(const Value& value, std::size_t least, std::size_t most);
std::string as_trace(const Value& value);
Checks as_checks(const Value& value);
LogLevel as_log_level(const Value& value);
Define as_define(const Value& value);
OptionValue as_option(const Value& value);

} // namespace kiln::detail
