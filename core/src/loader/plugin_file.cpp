// Finds plugins' files, loads them, and checks that they fit this Kiln.
#include "loader/plugin_file.hpp"

#include "base/files/file.hpp"
#include "base/files/folders.hpp"
#include "base/files/paths.hpp"
#include "base/libraries/library.hpp"
#include "base/machine/system.hpp"
#include "base/processes/environment.hpp"
#include "base/text/words.hpp"
#include "errors/raise.hpp"
#include "loader/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <set>

namespace kiln::detail {
namespace {

namespace fs = std::filesystem;

struct OwnLibrary {
    fs::path file;
    std::string stamp;
};

const OwnLibrary& own_library() {
    static const auto* const never_destroyed = [] {
        static const char anchor = 0;
        const fs::path file = base::real_path(base::library_at(&anchor)).value_or("");
        return new OwnLibrary{file, base::file_stamp(file)};
    }();
    return *never_destroyed;
}

/// The loader's name for libkiln may be relative, so it is resolved before the program can move.
[[maybe_unused]] const bool is_own_library_located = []() noexcept {
    own_library();
    return true;
}();

/// A plugin that is replaced on disk goes on running its old code, so it keeps its old stamp.
std::string first_stamp(const fs::path& path) {
    static std::mutex mutex;
    static auto* const stamps = new std::map<fs::path, std::string>;
    const std::lock_guard lock(mutex);
    return stamps->try_emplace(path, base::file_stamp(path)).first->second;
}

class DeclarationReader final : public plugin::Declaration {
public:
    explicit DeclarationReader(PluginFile& file) : file_(file) {}

    void set_name(std::string_view name) noexcept override { file_.name = base::lower_case(name); }
    void offer_backend(int priority) noexcept override { file_.backend_priority = priority; }
    void offer_resolver(std::string_view scheme) noexcept override {
        file_.schemes.push_back(base::lower_case(scheme));
    }
    void add_option(const plugin::OptionRecord& option) noexcept override {
        file_.options.push_back({std::string(option.name),
                                 option.kind,
                                 {option.choices.begin(), option.choices.end()}});
    }

private:
    PluginFile& file_;
};

void check_descriptor(const plugin::Descriptor* descriptor) {
    constexpr std::size_t first_size = offsetof(plugin::Descriptor, instance) + sizeof(void*);
    if (descriptor == nullptr || descriptor->struct_size < first_size) {
        throw std::runtime_error("its descriptor is incomplete");
    }
    if (descriptor->major_version != plugin::major_version ||
        descriptor->minor_version > plugin::minor_version) {
        throw std::runtime_error(fmt::format(
            "it was built for plugin interface {}.{}, but this Kiln has {}.{}; rebuild it",
            descriptor->major_version, descriptor->minor_version, plugin::major_version,
            plugin::minor_version));
    }
    if (std::string_view(descriptor->cxx_abi) != plugin::cxx_abi) {
        throw std::runtime_error(
            fmt::format("it was built with the C++ ABI '{}', but Kiln with '{}'; rebuild it",
                        descriptor->cxx_abi, plugin::cxx_abi));
    }
}

/// The name that a plugin which can't be asked probably has: "x" for "libkiln-x.so".
std::string name_from_file(const fs::path& path) {
    std::string name = base::lower_case(path.stem().string());
    for (const std::string_view prefix : {"lib", "kiln-"}) {
        if (name.starts_with(prefix)) {
            name.erase(0, prefix.size());
        }
    }
    return name;
}

std::vector<fs::path> plugin_folders(const std::vector<fs::path>& plugin_paths) {
    std::vector<fs::path> folders = base::environment_paths("KILN_PLUGIN_PATH");
    // An empty entry would mean the working directory.
    std::ranges::copy_if(plugin_paths, std::back_inserter(folders), std::not_fn(&fs::path::empty));
    folders.push_back(own_plugin_folder());
    return folders;
}

std::vector<fs::path> libraries_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(base::absolute_path(folder))) {
        if (base::is_library_name(entry.path())) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

class PluginScanner {
public:
    void add_folder(const fs::path& folder) {
        try {
            for (const fs::path& file : libraries_in(folder)) {
                add_file(file);
            }
        } catch (const fs::filesystem_error& error) {
            reject(folder.string(), folder,
                   "can't list this plugin folder: " + error.code().message());
        }
    }

    PluginScan scan;

private:
    void add_file(const fs::path& path) {
        try {
            const fs::path real = base::require_real_path(path);
            if (!fs::is_regular_file(real)) {
                throw std::runtime_error("it is not a file");
            }
            if (seen_.insert(real).second) {
                const bool is_listed = fs::exists(manifest_of(real));
                add_plugin(is_listed ? read_manifest(real) : load_plugin(real));
            }
        } catch (const fs::filesystem_error& error) {
            reject(name_from_file(path), path,
                   "its plugin can't be read: " + error.code().message());
        } catch (const std::exception& error) {
            reject(name_from_file(path), path,
                   "its plugin can't be loaded: " + std::string(error.what()));
        }
    }

    void add_plugin(PluginFile file) {
        const auto earlier = std::ranges::find(scan.plugins, file.name, &PluginFile::name);
        if (earlier == scan.plugins.end()) {
            scan.plugins.push_back(std::move(file));
        } else {
            reject(file.name, file.path, "this copy is hidden by " + earlier->path.string(),
                   ErrorCode::unavailable);
        }
    }

    void reject(std::string name, const fs::path& path, std::string reason,
                ErrorCode code = ErrorCode::plugin_failure) {
        scan.failures.push_back(
            {.name = std::move(name), .file = path, .code = code, .reason = std::move(reason)});
    }

    std::set<fs::path> seen_;
};

} // namespace

const std::string& library_stamp() { return own_library().stamp; }

std::filesystem::path own_plugin_folder() { return own_library().file.parent_path() / "kiln"; }

std::filesystem::path worker_file() {
    // A program finds a DLL only beside itself.
    const char* const name =
        base::this_system == base::System::windows ? "kiln-worker.exe" : "kiln/kiln-worker";
    return own_library().file.parent_path() / name;
}

PluginFile load_plugin(const fs::path& path) {
    const auto describe =
        base::Library(path).function<const plugin::Descriptor* (*)()>("kiln_plugin");
    if (describe == nullptr) {
        throw std::runtime_error("it is not a Kiln plugin: it doesn't export kiln_plugin");
    }
    const plugin::Descriptor* const descriptor = describe();
    check_descriptor(descriptor);

    PluginFile file{.path = path, .stamp = first_stamp(path), .plugin = descriptor->instance()};
    DeclarationReader reader(file);
    file.plugin->declare(reader);
    if (file.name.empty()) {
        throw std::runtime_error("it declares no name");
    }
    return file;
}

void load_listed_plugin(PluginFile& file) {
    try {
        PluginFile loaded = load_plugin(file.path);
        if (!declare_the_same(file, loaded)) {
            throw std::runtime_error("it declares something else than its manifest " +
                                     manifest_of(file.path).string());
        }
        file.stamp = std::move(loaded.stamp);
        file.plugin = loaded.plugin;
    } catch (const std::exception& error) {
        throw_error(ErrorCode::plugin_failure,
                    "its plugin can't be loaded: " + std::string(error.what()), file.name);
    }
}

PluginScan scan_plugins(const std::vector<std::filesystem::path>& plugin_paths) {
    PluginScanner scanner;
    for (const fs::path& folder : plugin_folders(plugin_paths)) {
        scanner.add_folder(folder);
    }
    return std::move(scanner.scan);
}

} // namespace kiln::detail
