#include "loader/plugin_host.hpp"

#include "api/raise.hpp"
#include "base/bytes/digest.hpp"
#include "base/bytes/fields.hpp"
#include "base/files/file.hpp"
#include "base/text/byte_size.hpp"
#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "config/origins.hpp"
#include "config/paths.hpp"

#include <algorithm>

namespace kiln::detail {
namespace {

template <class Held> const Held& require(const OptionValue& value, const char* expected) {
    if (!std::holds_alternative<Held>(value)) {
        throw std::invalid_argument(fmt::format("expected {}", expected));
    }
    return std::get<Held>(value);
}

std::string read_size(const OptionValue& value) {
    const auto* const number = std::get_if<std::int64_t>(&value);
    const auto size = base::parse_byte_size(
        number != nullptr ? std::to_string(*number) : require<std::string>(value, "a size"));
    if (!size) {
        throw std::invalid_argument("expected a size such as \"16MiB\", or a number of bytes");
    }
    return std::to_string(*size);
}

std::string read_choice(const OptionValue& value, const std::vector<std::string>& choices) {
    std::string choice = base::lower_case(require<std::string>(value, "a string"));
    if (std::ranges::find(choices, choice) == choices.end()) {
        throw std::invalid_argument(fmt::format("'{}' is not one of {}{}", choice,
                                                base::join(choices),
                                                base::did_you_mean(choice, choices)));
    }
    return choice;
}

std::string read_option(const DeclaredOption& option, const OptionValue& value,
                        const std::filesystem::path& folder) {
    using Kind = plugin::OptionRecord::Kind;
    switch (option.kind) {
    case Kind::path:
        return expand_path(require<std::string>(value, "a path"), folder).string();
    case Kind::integer:
        return std::to_string(require<std::int64_t>(value, "an integer"));
    case Kind::size:
        return read_size(value);
    case Kind::boolean:
        return require<bool>(value, "true or false") ? "true" : "false";
    case Kind::choice:
        return read_choice(value, option.choices);
    default:
        return require<std::string>(value, "a string");
    }
}

std::string suggest(const std::string& name, const std::vector<DeclaredOption>& options) {
    std::vector<std::string> names;
    std::ranges::transform(options, std::back_inserter(names), &DeclaredOption::name);
    if (std::string hint = base::did_you_mean(name, names); !hint.empty()) {
        return hint;
    }
    return names.empty() ? "; this plugin has no options"
                         : "; the keys here are " + base::join(names);
}

} // namespace

PluginHost::PluginHost(PluginFile file, const Config& config, const Logger& logger,
                       DiskCache& cache)
    : file_(std::move(file)), logger_(logger), cache_(cache) {
    for (const auto& [plugin, values] : config.options) {
        if (base::lower_case(plugin) != file_.name) {
            continue;
        }
        for (const auto& [name, value] : values) {
            const std::string key = fmt::format("options.{}.{}", plugin, name);
            const ConfigOrigins::Entry set = origin_of(config, key);
            const auto declared = std::ranges::find(file_.options, name, &DeclaredOption::name);
            if (declared == file_.options.end()) {
                raise(ErrorCode::invalid_config, "{}: unknown key '{}'{}", set.origin, key,
                      suggest(name, file_.options));
            }
            try {
                options_[name] = read_option(*declared, value, set.folder);
            } catch (const std::invalid_argument& error) {
                raise(ErrorCode::invalid_config, "{}: '{}': {}", set.origin, key, error.what());
            }
        }
    }
}

plugin::Plugin& PluginHost::load() {
    const std::lock_guard lock(loading_);
    if (file_.plugin == nullptr) {
        load_listed_plugin(file_);
        logger_.log(LogLevel::debug, "loaded the plugin {}", file_.path.string());
    }
    return *file_.plugin;
}

std::optional<std::string> PluginHost::option(std::string_view name) const noexcept {
    const auto found = options_.find(name);
    return found == options_.end() ? std::nullopt : std::optional(found->second);
}

void PluginHost::log(LogLevel level, std::string_view message) const noexcept {
    logger_.write(level, message);
}

void PluginHost::remember(std::string_view key, std::string_view value) const noexcept {
    cache_.store(EntryKind::note, note_key(key), value);
}

std::optional<std::string> PluginHost::recall(std::string_view key) const noexcept {
    return cache_.load(EntryKind::note, note_key(key));
}

std::string PluginHost::file_stamp(std::string_view path) const noexcept {
    return base::file_stamp(path);
}

base::Digest PluginHost::note_key(std::string_view key) const {
    return base::ByteWriter().text(file_.name).text(key).digest();
}

} // namespace kiln::detail
