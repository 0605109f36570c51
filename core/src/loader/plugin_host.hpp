#pragma once

#include "api/logger.hpp"
#include "base/bytes/digest.hpp"
#include "cache/disk_cache.hpp"
#include "loader/plugin_file.hpp"

#include <map>
#include <mutex>

namespace kiln::detail {

/// One plugin within one runtime: its checked options, and the core's services.
class PluginHost final : public plugin::Host {
public:
    /// Throws ConfigError for an option that the plugin doesn't declare, or of the wrong type.
    PluginHost(PluginFile file, const Config& config, const Logger& logger, DiskCache& cache);

    const PluginFile& file() const noexcept { return file_; }
    /// Loads it at the first call. Throws PluginError.
    plugin::Plugin& load();
    const auto& options() const noexcept { return options_; }

    std::optional<std::string> option(std::string_view name) const noexcept override;
    void log(LogLevel level, std::string_view message) const noexcept override;
    void remember(std::string_view key, std::string_view value) const noexcept override;
    std::optional<std::string> recall(std::string_view key) const noexcept override;
    std::string file_stamp(std::string_view path) const noexcept override;

private:
    base::Digest note_key(std::string_view key) const;

    std::mutex loading_;
    PluginFile file_;
    const Logger& logger_;
    DiskCache& cache_;
    std::map<std::string, std::string, std::less<>> options_;
};

} // namespace kiln::detail
