#pragma once

#include <kiln/plugin/plugin.hpp>
#include <kiln/runtime.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kiln::detail {

struct DeclaredOption {
    std::string name;
    plugin::OptionRecord::Kind kind;
    std::vector<std::string> choices;
};

/// A loaded plugin, and what it says about itself.
struct PluginFile {
    std::filesystem::path path;
    /// Of the file as it was when this process loaded it.
    std::string stamp;
    plugin::Plugin* plugin = nullptr;
    std::string name{};
    /// Absent if it has no backend.
    std::optional<int> backend_priority{};
    std::vector<std::string> schemes{};
    std::vector<DeclaredOption> options{};
};

struct PluginScan {
    std::vector<PluginFile> plugins;
    std::vector<AbsentBackend> failures;
};

/// The path, size and time of libkiln's file, as it was when this process loaded it.
const std::string& library_stamp();

/// The folder of plugins beside libkiln.
std::filesystem::path own_plugin_folder();

/// Throws if the file is no plugin.
PluginFile load_one_plugin(const std::filesystem::path& path);

/// Loads the plugins of KILN_PLUGIN_PATH, `plugin_paths` and the folder beside libkiln. Of two with
/// one name, the first wins.
PluginScan scan_plugins(const std::vector<std::filesystem::path>& plugin_paths);

} // namespace kiln::detail
