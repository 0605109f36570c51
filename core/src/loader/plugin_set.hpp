#pragma once

#include "loader/plugin_host.hpp"

#include <deque>

namespace kiln::detail {

/// The plugins that one runtime has found, and which of them its configuration wants for what.
class PluginSet {
public:
    /// Throws ConfigError for a plugin's wrong option.
    PluginSet(const Config& config, const Logger& logger, DiskCache& cache);

    std::deque<PluginHost>& all() noexcept { return plugins_; }
    /// Those whose backends are wanted, in order of preference.
    const std::vector<PluginHost*>& backends() const noexcept { return backends_; }
    /// Those that are broken, missing or not wanted.
    const std::vector<AbsentBackend>& unloaded() const noexcept { return unloaded_; }

    /// The resolver of the plugin that handles the URL's scheme. Throws PluginError if none does.
    std::shared_ptr<const SourceResolver> url_resolver(const std::string& url);

private:
    void order_backends();
    void warn_of_misspelt_plugins(const Logger& logger) const;

    const Config& config_;
    std::deque<PluginHost> plugins_;
    std::vector<PluginHost*> backends_;
    std::vector<AbsentBackend> unloaded_;
    std::mutex resolvers_mutex_;
    std::map<const PluginHost*, std::shared_ptr<const SourceResolver>> url_resolvers_;
};

} // namespace kiln::detail
