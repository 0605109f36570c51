#include "loader/plugin_file.hpp"

#include "api/raise.hpp"
#include "loader/manifest.hpp"
#include "os/environment.hpp"
#include "os/file.hpp"
#include "text/words.hpp"

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

namespace kiln::detail {
namespace {

struct OwnLibrary {
    boost::filesystem::path file;
    std::string stamp;
};

const OwnLibrary& own_library() {
    static const auto* const never_destroyed = [] {
        boost::system::error_code ignored;
        const boost::filesystem::path file =
            boost::filesystem::canonical(boost::dll::this_line_location(ignored), ignored);
        return new OwnLibrary{file, file_stamp(file.string())};
    }();
    return *never_destroyed;
}

/// The loader's name for libkiln may be relative, so it is resolved before the program can move.
[[gnu::constructor]] void locate_own_library() { own_library(); }

/// A plugin that is replaced on disk goes on running its old code, so it keeps its old stamp.
std::string first_stamp(const boost::filesystem::path& path) {
    static std::mutex mutex;
    static auto* const stamps = new std::map<boost::filesystem::path, std::string>;
    const std::lock_guard lock(mutex);
    return stamps->try_emplace(path, file_stamp(path.string())).first->second;
}

class DeclarationReader final : public plugin::Declaration {
public:
    explicit DeclarationReader(PluginFile& file) : file_(file) {}

    void set_name(std::string_view name) noexcept override { file_.name = lower_case(name); }
    void offer_backend(int priority) noexcept override { file_.backend_priority = priority; }
    void offer_resolver(std::string_view scheme) noexcept override {
        file_.schemes.push_back(lower_case(scheme));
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

PluginFile load_plugin(const boost::filesystem::path& path) {
    namespace mode = boost::dll::load_mode;
    // Errors and vtables may outlive every runtime, so the system is told never to unload it.
    const auto never_unload = static_cast<mode::type>(RTLD_NODELETE);
    const boost::dll::shared_library library(path,
                                             mode::rtld_now | mode::rtld_local | never_unload);
    if (!library.has("kiln_plugin")) {
        throw std::runtime_error("it is not a Kiln plugin: it doesn't export kiln_plugin");
    }
    const plugin::Descriptor* descriptor =
        library.get<const plugin::Descriptor*()>("kiln_plugin")();
    check_descriptor(descriptor);

    PluginFile file{
        .path = path.string(), .stamp = first_stamp(path), .plugin = descriptor->instance()};
    DeclarationReader reader(file);
    file.plugin->declare(reader);
    if (file.name.empty()) {
        throw std::runtime_error("it declares no name");
    }
    return file;
}

/// Boost.DLL has the system's reason only in the middle of its own text.
std::string reason_of(const std::exception& error) {
    constexpr std::string_view marker = "(dlerror: ";
    std::string message = error.what();
    const std::size_t start = message.find(marker);
    if (start == std::string::npos) {
        return message;
    }
    const std::size_t first = start + marker.size();
    return message.substr(first, message.rfind("): ") - first);
}

/// The name that a plugin which can't be asked probably has: "x" for "libkiln-x.so".
std::string name_from_file(const boost::filesystem::path& path) {
    std::string name = lower_case(path.stem().string());
    for (const std::string_view prefix : {"lib", "kiln-"}) {
        if (name.starts_with(prefix)) {
            name.erase(0, prefix.size());
        }
    }
    return name;
}

std::vector<boost::filesystem::path>
plugin_folders(const std::vector<std::filesystem::path>& plugin_paths) {
    std::vector<boost::filesystem::path> folders;
    std::istringstream variable(environment("KILN_PLUGIN_PATH").value_or(""));
    for (std::string entry; std::getline(variable, entry, ':');) {
        folders.emplace_back(entry);
    }
    for (const std::filesystem::path& path : plugin_paths) {
        folders.emplace_back(path.string());
    }
    // An empty entry would mean the working directory.
    std::erase_if(folders, [](const boost::filesystem::path& folder) { return folder.empty(); });
    folders.emplace_back(own_plugin_folder().native());
    return folders;
}

std::vector<boost::filesystem::path> libraries_in(const boost::filesystem::path& folder) {
    std::vector<boost::filesystem::path> files;
    for (const boost::filesystem::directory_entry& entry :
         boost::filesystem::directory_iterator(boost::filesystem::absolute(folder))) {
        if (entry.path().extension() == boost::dll::shared_library::suffix()) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

class PluginScanner {
public:
    void add_folder(const boost::filesystem::path& folder) {
        try {
            for (const boost::filesystem::path& file : libraries_in(folder)) {
                add_file(file);
            }
        } catch (const boost::filesystem::filesystem_error& error) {
            reject(folder.string(), folder,
                   "can't list this plugin folder: " + error.code().message());
        }
    }

    PluginScan scan;

private:
    void add_file(const boost::filesystem::path& path) {
        try {
            const boost::filesystem::path real = boost::filesystem::canonical(path);
            if (!boost::filesystem::is_regular_file(real)) {
                throw std::runtime_error("it is not a file");
            }
            if (seen_.insert(real).second) {
                const bool is_listed =
                    boost::filesystem::exists(manifest_of(real.native()).native());
                add_plugin(is_listed ? read_manifest(real.native()) : load_plugin(real));
            }
        } catch (const boost::filesystem::filesystem_error& error) {
            reject(name_from_file(path), path,
                   "its plugin can't be read: " + error.code().message());
        } catch (const std::exception& error) {
            reject(name_from_file(path), path, "its plugin can't be loaded: " + reason_of(error));
        }
    }

    void add_plugin(PluginFile file) {
        const auto earlier = std::ranges::find(scan.plugins, file.name, &PluginFile::name);
        if (earlier == scan.plugins.end()) {
            scan.plugins.push_back(std::move(file));
        } else {
            reject(file.name, file.path.string(),
                   "this copy is hidden by " + earlier->path.string(), ErrorCode::unavailable);
        }
    }

    void reject(std::string name, const boost::filesystem::path& path, std::string reason,
                ErrorCode code = ErrorCode::plugin_failure) {
        scan.failures.push_back({.name = std::move(name),
                                 .file = path.string(),
                                 .code = code,
                                 .reason = std::move(reason)});
    }

    std::set<boost::filesystem::path> seen_;
};

} // namespace

const std::string& library_stamp() { return own_library().stamp; }

std::filesystem::path own_plugin_folder() {
    return (own_library().file.parent_path() / "kiln").native();
}

PluginFile load_one_plugin(const std::filesystem::path& path) { return load_plugin(path.native()); }

void load_listed_plugin(PluginFile& file) {
    try {
        PluginFile loaded = load_one_plugin(file.path);
        if (!declare_the_same(file, loaded)) {
            throw std::runtime_error("it declares something else than its manifest " +
                                     manifest_of(file.path).string());
        }
        file.stamp = std::move(loaded.stamp);
        file.plugin = loaded.plugin;
    } catch (const std::exception& error) {
        throw_error(ErrorCode::plugin_failure, "its plugin can't be loaded: " + reason_of(error),
                    file.name);
    }
}

PluginScan scan_plugins(const std::vector<std::filesystem::path>& plugin_paths) {
    PluginScanner scanner;
    for (const boost::filesystem::path& folder : plugin_folders(plugin_paths)) {
        scanner.add_folder(folder);
    }
    return std::move(scanner.scan);
}

} // namespace kiln::detail
