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

    bool operator==(const DeclaredOption&) const = default;
};

/// A plugin, and what it or its manifest says about it.
struct PluginFile {
    std::filesystem::path path;
    /// Its `base::file_stamp` when this process loaded it. Cache keys hold that, so that another
    /// build of the plugin doesn't get this one's binaries.
    std::string stamp{};
    /// Null, and `stamp` empty, while it is only known from its manifest.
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

/// The program that builds in a process of its own.
std::filesystem::path worker_file();

/// Throws if the file is no plugin.
PluginFile load_plugin(const std::filesystem::path& path);

/// Loads a plugin that is only known from its manifest. Throws PluginError if it can't be loaded,
/// or is not what the manifest says.
void load_listed_plugin(PluginFile& file);

/// Finds the plugins of KILN_PLUGIN_PATH, `plugin_paths` and the folder beside libkiln, and loads
/// those that have no manifest. Of two with one name, the first wins.
PluginScan scan_plugins(const std::vector<std::filesystem::path>& plugin_paths);

} // namespace kiln::detail
