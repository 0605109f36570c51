#include "loader/manifest.hpp"

#include "base/text/words.hpp"
#include "config/json_document.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace kiln::detail {
namespace {

/// `kind` is a kind's name, or the list of a choice's words.
DeclaredOption listed_option(const std::string& name, const nlohmann::json& kind) {
    using Kind = plugin::OptionRecord::Kind;
    if (kind.is_array()) {
        return {name, Kind::choice, kind.get<std::vector<std::string>>()};
    }
    const std::map<std::string, Kind> kinds{{"text", Kind::text},
                                            {"path", Kind::path},
                                            {"integer", Kind::integer},
                                            {"size", Kind::size},
                                            {"boolean", Kind::boolean}};
    const auto found = kinds.find(kind.get<std::string>());
    if (found == kinds.end()) {
        throw std::runtime_error(fmt::format("{} is no kind of option", kind.dump()));
    }
    return {name, found->second, {}};
}

PluginFile listed_plugin(const std::filesystem::path& library, const nlohmann::json& manifest) {
    PluginFile file{.path = library,
                    .name = base::lower_case(manifest.at("name").get<std::string>())};
    if (manifest.contains("backend_priority")) {
        file.backend_priority = manifest.at("backend_priority").get<int>();
    }
    for (const std::string& scheme : manifest.value("schemes", std::vector<std::string>())) {
        file.schemes.push_back(base::lower_case(scheme));
    }
    for (const auto& [name, kind] : manifest.value("options", nlohmann::json::object_t())) {
        file.options.push_back(listed_option(name, kind));
    }
    return file;
}

} // namespace

std::filesystem::path manifest_of(const std::filesystem::path& library) {
    return std::filesystem::path(library).replace_extension(".kilnplugin");
}

PluginFile read_manifest(const std::filesystem::path& library) {
    const std::filesystem::path manifest = manifest_of(library);
    try {
        return listed_plugin(library, parse_json(read_config_file(manifest), "its JSON"));
    } catch (const std::exception& error) {
        throw std::runtime_error(
            fmt::format("its manifest {} is wrong: {}", manifest.string(), error.what()));
    }
}

bool declare_the_same(const PluginFile& first, const PluginFile& second) {
    return first.name == second.name && first.backend_priority == second.backend_priority &&
           std::ranges::is_permutation(first.schemes, second.schemes) &&
           std::ranges::is_permutation(first.options, second.options);
}

} // namespace kiln::detail
