#pragma once

#include "cache/disk_cache.hpp"
#include "cache/key_lock.hpp"
#include "cache/memory_cache.hpp"
#include "runtime/backend_state.hpp"
#include "source/source_set.hpp"
#include "trace/trace.hpp"

#include <kiln/bundle.hpp>

#include <deque>
#include <semaphore>

namespace kiln::detail {

/// All that a Runtime owns. Every handle keeps it alive, and nothing in it holds a handle.
class RuntimeState : public std::enable_shared_from_this<RuntimeState> {
public:
    explicit RuntimeState(Config config);
    RuntimeState(const RuntimeState&) = delete;
    RuntimeState& operator=(const RuntimeState&) = delete;
    ~RuntimeState();

    const Config& config() const noexcept { return config_; }
    const Logger& logger() const noexcept { return logger_; }

    std::deque<PluginHost>& plugins() noexcept { return plugins_; }
    /// In order of preference.
    std::deque<BackendState>& backends() noexcept { return backends_; }
    /// The plugins that are broken, missing or not wanted.
    const std::vector<AbsentBackend>& unloaded() const noexcept { return unloaded_; }

    void add_resolver(std::shared_ptr<const SourceResolver> resolver);
    SearchPlaces search_places(const BuildOptions& options);
    void add_bundle(Bundle bundle);
    std::vector<Bundle> bundles();

    DiskCache& disk_cache() noexcept { return disk_cache_; }
    MemoryCache<std::vector<Lookup>>& trails() noexcept { return trails_; }
    KeyLock::Table& building() noexcept { return building_; }
    /// One for each parallel build that may run.
    std::counting_semaphore<>& build_slots() noexcept { return build_slots_; }
    /// Null unless tracing is on.
    Trace* trace() const noexcept { return trace_; }
    /// True the first time only.
    bool first_fallback_to_cpu() noexcept { return !fell_back_.exchange(true); }

private:
    void order_backends();
    void warn_of_misspelt_plugins(const std::vector<std::string>& names) const;
    std::shared_ptr<const SourceResolver> url_resolver(const std::string& url);

    Config config_;
    Logger logger_;
    DiskCache disk_cache_;
    Trace* trace_;
    std::counting_semaphore<> build_slots_;
    std::deque<PluginHost> plugins_;
    std::vector<AbsentBackend> unloaded_;
    MemoryCache<std::vector<Lookup>> trails_;
    KeyLock::Table building_;
    std::atomic<bool> fell_back_ = false;

    std::mutex resolvers_mutex_;
    std::vector<std::shared_ptr<const SourceResolver>> resolvers_;
    std::vector<Bundle> bundles_;
    std::map<const PluginHost*, std::shared_ptr<const SourceResolver>> url_resolvers_;

    std::deque<BackendState> backends_;
};

} // namespace kiln::detail
