// Reads JSON that people write: comments are allowed, a repeated key is not, and an error names
// its line and column.
#include "config/json_document.hpp"

#include "base/files/file.hpp"
#include "base/text/plain_text.hpp"
#include "base/text/words.hpp"
#include "config/values.hpp"
#include "errors/raise.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace kiln::detail {
namespace {

constexpr std::size_t max_file_size = std::size_t{16} << 20U;
constexpr int max_nesting = 32;

/// The library's message, less its own identifier and position.
std::string_view cause_of(const Json::exception& error) {
    const std::string_view message = error.what();
    const std::size_t dash = message.find(" - ");
    return message.substr(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
}

[[noreturn]] void raise_syntax_error(std::string_view text, const std::string& origin,
                                     const Json::parse_error& error) {
    const std::size_t offset = std::clamp<std::size_t>(error.byte, 1, text.size()) - 1;
    const std::string_view before = text.substr(0, offset);
    const auto line = std::ranges::count(before, '\n') + 1;
    const std::size_t column = offset - (before.rfind('\n') + 1) + 1;
    const bool closes = text[offset] == '}' || text[offset] == ']';
    const std::string_view hint =
        closes && base::trim(before).ends_with(',') ? "; remove the comma before it" : "";
    raise(ErrorCode::invalid_config, "{}:{}:{}: broken JSON: {}{}", origin, line, column,
          cause_of(error), hint);
}

} // namespace

std::string read_config_file(const std::filesystem::path& file) {
    std::string text;
    try {
        text = base::File(file, base::File::Use::read).read(max_file_size);
    } catch (const std::system_error& error) {
        raise(ErrorCode::invalid_config, "{}: can't read the configuration: {}", file.string(),
              error.code().message());
    }
    if (text.size() > max_file_size) {
        raise(ErrorCode::invalid_config, "{}: too large for a configuration", file.string());
    }
    return text;
}

Json parse_json(std::string text, const std::string& origin) {
    if (const auto reason = base::why_not_text(text)) {
        raise(ErrorCode::invalid_config, "{}: {}", origin, *reason);
    }
    base::normalize_text(text);

    std::vector<std::set<std::string>> open_objects;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > max_nesting) {
            raise(ErrorCode::invalid_config, "{}: nested more than {} deep", origin, max_nesting);
        }
        if (event == Json::parse_event_t::object_start) {
            open_objects.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            open_objects.pop_back();
        } else if (event == Json::parse_event_t::key &&
                   !open_objects.back().insert(value.get<std::string>()).second) {
            raise(ErrorCode::invalid_config, "{}: the key '{}' stands twice; merge the two", origin,
                  value.get<std::string>());
        }
        return true;
    };
    try {
        return Json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::parse_error& error) {
        raise_syntax_error(text, origin, error);
    } catch (const Json::exception& error) {
        raise(ErrorCode::invalid_config, "{}: broken JSON: {}", origin, cause_of(error));
    }
}

} // namespace kiln::detail
