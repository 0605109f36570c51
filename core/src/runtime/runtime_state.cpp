#include "runtime/runtime_state.hpp"

#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "bundle/bundle_state.hpp"
#include "config/paths.hpp"
#include "runtime/selector.hpp"

#include <kiln/resolvers.hpp>

namespace kiln::detail {
namespace {

bool serves(const PluginHost& host, const std::string& url) {
    return std::ranges::count(host.file().schemes, url_scheme(url)) != 0;
}

std::vector<std::string> roots_for(const PluginHost& host, const Config& config) {
    std::vector<std::string> roots;
    for (const auto* list :
         {&config.search_paths, &config.include_roots, &config.build.include_roots}) {
        std::ranges::copy_if(*list, std::back_inserter(roots),
                             [&](const std::string& root) { return serves(host, root); });
    }
    return roots;
}

std::ptrdiff_t parallel_builds(const WorkerConfig& workers) {
    const std::size_t count =
        workers.count != 0 ? workers.count : std::thread::hardware_concurrency();
    return static_cast<std::ptrdiff_t>(std::clamp<std::size_t>(count, 1, 1024));
}

} // namespace

RuntimeState::RuntimeState(Config config)
    : config_(std::move(config)), logger_(config_.log_level, config_.log),
      disk_cache_(config_.cache, logger_),
      trace_(config_.trace.empty() ? nullptr : &Trace::to(config_.trace)),
      build_slots_(parallel_builds(config_.workers)) {
    Selector::parse(config_.device);
    std::ranges::transform(config_.bundles, std::back_inserter(bundles_), Bundle::read);
    std::ranges::copy(embedded_bundles(), std::back_inserter(bundles_));
    PluginScan scan = scan_plugins(config_.plugin_paths);
    unloaded_ = std::move(scan.failures);
    std::vector<std::string> names;
    for (PluginFile& file : scan.plugins) {
        logger_.log(LogLevel::debug, "{} the plugin {}",
                    file.plugin != nullptr ? "loaded" : "found", file.path.string());
        names.push_back(file.name);
        plugins_.emplace_back(std::move(file), config_, logger_, disk_cache_);
    }
    order_backends();
    warn_of_misspelt_plugins(names);
}

RuntimeState::~RuntimeState() {
    // The queues add their last work as they go.
    backends_.clear();
    if (trace_ != nullptr && !trace_->save()) {
        logger_.warn("can't write the trace {}", config_.trace);
    }
}

void RuntimeState::order_backends() {
    std::vector<PluginHost*> offered;
    for (PluginHost& host : plugins_) {
        if (host.file().backend_priority) {
            offered.push_back(&host);
        }
    }
    std::ranges::stable_sort(offered, std::greater(),
                             [](const PluginHost* host) { return host->file().backend_priority; });
    if (!config_.backends) {
        for (PluginHost* host : offered) {
            backends_.emplace_back(*this, *host);
        }
        return;
    }

    for (const std::string& given : *config_.backends) {
        const std::string name = base::lower_case(given);
        const auto found = std::ranges::find(
            offered, name, [](const PluginHost* host) { return host->file().name; });
        if (found != offered.end()) {
            backends_.emplace_back(*this, **found);
            offered.erase(found);
        } else if (std::ranges::count(backends_, name, &BackendState::name) == 0 &&
                   std::ranges::count(unloaded_, name, &AbsentBackend::name) == 0) {
            unloaded_.push_back(
                {.name = name, .reason = "no plugin offers a backend of this name"});
        }
    }
    for (const PluginHost* host : offered) {
        unloaded_.push_back({.name = host->file().name,
                             .file = host->file().path,
                             .reason = "it is not in the configuration's 'backends'"});
    }
}

// A name that no plugin has is no error, since one configuration serves many machines.
void RuntimeState::warn_of_misspelt_plugins(const std::vector<std::string>& names) const {
    const auto check = [&](std::string_view key, const std::string& name) {
        const std::string hint = base::did_you_mean(name, names);
        if (!hint.empty() && std::ranges::count(names, base::lower_case(name)) == 0) {
            logger_.warn("'{}' names '{}', but there is no such plugin{}", key, name, hint);
        }
    };
    for (const std::string& name : config_.backends.value_or(std::vector<std::string>())) {
        check("backends", name);
    }
    for (const auto& [name, options] : config_.options) {
        check("options", name);
    }
    for (const auto& [name, options] : config_.build.raw_options) {
        check("build.raw_options", name);
    }
}

void RuntimeState::add_resolver(std::shared_ptr<const SourceResolver> resolver) {
    if (!resolver) {
        raise(ErrorCode::invalid_argument, "a source resolver is null");
    }
    const std::lock_guard lock(resolvers_mutex_);
    resolvers_.push_back(std::move(resolver));
}

void RuntimeState::add_bundle(Bundle bundle) {
    const std::lock_guard lock(resolvers_mutex_);
    bundles_.push_back(std::move(bundle));
}

std::vector<Bundle> RuntimeState::bundles() {
    const std::lock_guard lock(resolvers_mutex_);
    return bundles_;
}

SearchPlaces RuntimeState::search_places(const BuildOptions& options) {
    SearchPlaces places{
        .resolvers = options.resolvers,
        .search_paths = {},
        .build_roots = options.include_roots,
        .config_roots = {},
        .url_resolver = [this](const std::string& url) { return url_resolver(url); },
        .uses_working_directory = !options.self_contained};
    if (options.self_contained) {
        return places;
    }
    places.search_paths = config_.search_paths;
    places.config_roots = config_.include_roots;
    const std::lock_guard lock(resolvers_mutex_);
    places.resolvers.insert(places.resolvers.end(), resolvers_.begin(), resolvers_.end());
    if (auto embedded = EmbeddedFiles::resolver()) {
        places.resolvers.push_back(std::move(embedded));
    }
    return places;
}

std::shared_ptr<const SourceResolver> RuntimeState::url_resolver(const std::string& url) {
    const auto host = std::ranges::find_if(
        plugins_, [&](const PluginHost& plugin) { return serves(plugin, url); });
    if (host == plugins_.end()) {
        std::string causes;
        for (const AbsentBackend& plugin : unloaded_) {
            if (plugin.code == ErrorCode::plugin_failure) {
                causes += fmt::format("; {}: {}", plugin.name, plugin.reason);
            }
        }
        raise(ErrorCode::plugin_failure, "can't read '{}': no plugin handles {}://{}", url,
              url_scheme(url), causes);
    }
    plugin::Plugin* factory = nullptr;
    try {
        factory = &host->load();
    } catch (const PluginError& error) {
        raise(ErrorCode::plugin_failure, "can't read '{}': {}: {}", url, host->file().name,
              error.what());
    }
    const std::lock_guard lock(resolvers_mutex_);
    std::shared_ptr<const SourceResolver>& resolver = url_resolvers_[&*host];
    if (!resolver) {
        std::unique_ptr<SourceResolver> created;
        const plugin::Status status =
            factory->create_resolver(*host, roots_for(*host, config_), created);
        if (!status.ok()) {
            throw_failure(status.failure(), "setting up the URL roots", host->file().name);
        }
        resolver = adopt(std::move(created));
    }
    return resolver;
}

} // namespace kiln::detail
