#pragma once

#include <kiln/build_options.hpp>
#include <kiln/export.hpp>
#include <kiln/log.hpp>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kiln {

namespace detail {
struct ConfigOrigins;
struct Access;
} // namespace detail

/// For compiled programs, and for the tuner's results.
struct CacheConfig {
    /// Off, nothing is kept in memory or on disk.
    bool enabled = true;
    /// Empty where the user has no home folder; programs are then kept in memory only.
    std::filesystem::path dir{};
    std::uint64_t max_size = std::uint64_t{2} << 30U;
};

/// For the memory of dropped buffers.
struct PoolConfig {
    /// The most that each device keeps of released memory. Left out, a quarter of its memory.
    std::optional<std::uint64_t> max_size{};
};

/// For `build_async`, and for several files in `kiln build`.
struct WorkerConfig {
    /// Off, parallel builds use threads alone, and no process is started.
    bool enabled = true;
    /// How many builds run at once; 0 for one per core.
    std::size_t count = 0;
    /// For one compile in a worker.
    std::chrono::milliseconds timeout{300'000};
};

/// The value of a plugin's option.
using OptionValue = std::variant<std::string, std::int64_t, bool>;

/// One value of a configuration, and where it came from.
struct Setting {
    /// Such as "cache.max_size".
    std::string key{};
    std::string json{};
    /// "default", a file, an environment variable, or "explicit" if the program changed it.
    std::string origin{};
};

/// The settings of a runtime. Whatever the program changes afterwards wins over every layer.
/// All ways of making one throw ConfigError, which names the file and the key or line.
class KILN_EXPORT Config {
public:
    /// The defaults, then the user's file, then the file in KILN_CONFIG, then the environment.
    Config();
    /// The same layers, with `file` in the place of KILN_CONFIG.
    static Config load(const std::filesystem::path& file);
    /// The same for JSON text, whose relative paths count from `folder`.
    static Config parse(std::string_view json, const std::filesystem::path& folder);
    /// The built-in defaults alone.
    static Config defaults();

    /// Every key that has a value, as `kiln config` shows them.
    std::vector<Setting> settings() const;

    /// The backends to use, best first. Left out, every plugin found is tried.
    std::optional<std::vector<std::string>> backends;
    std::vector<std::filesystem::path> plugin_paths;
    /// Folders or URLs.
    std::vector<std::filesystem::path> search_paths;
    std::vector<std::filesystem::path> include_roots;
    /// The selector for `Runtime::device()`; empty for the best device.
    std::string device;
    /// Applies to every build that isn't `self_contained`. Its `resolvers` are the runtime's own.
    BuildOptions build;
    CacheConfig cache;
    /// By plugin, then by name.
    std::map<std::string, std::map<std::string, OptionValue>> options;
    LogLevel log_level = LogLevel::warning;
    /// Left empty, messages go to stderr.
    LogCallback log;
    PoolConfig pool;
    WorkerConfig workers;
    /// A file for a trace, "summary" for a table at exit, or empty for neither.
    std::string trace;
    /// Files that `kiln bundle` made.
    std::vector<std::filesystem::path> bundles;

private:
    friend struct detail::Access;
    explicit Config(std::shared_ptr<const detail::ConfigOrigins> origins);

    std::shared_ptr<const detail::ConfigOrigins> origins_;
};

} // namespace kiln
