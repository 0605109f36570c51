#include "runtime/runtime_state.hpp"

#include "config/selector.hpp"
#include "runtime/device_choice.hpp"

namespace kiln::detail {

RuntimeState::RuntimeState(Config config)
    : config_(std::move(config)), logger_(config_.log_level, config_.log),
      disk_cache_(config_.cache, logger_),
      trace_(config_.trace.empty() ? nullptr : &Trace::to(config_.trace)),
      bundles_(config_.bundles), plugins_(config_, logger_, disk_cache_),
      sources_(config_, [this](const std::string& url) { return plugins_.url_resolver(url); }),
      program_cache_(disk_cache_), build_slots_(config_.workers),
      build_context_{.configured_options = config_.build,
                     .checks = config_.check,
                     .workers = config_.workers,
                     .sources = sources_,
                     .cache = program_cache_,
                     .slots = build_slots_,
                     .logger = logger_,
                     .trace = trace_,
                     .devices_with = [this](const std::string& feature) {
                         return devices_with(*this, feature);
                     }} {
    // A selector that the application set in code has not been checked yet.
    Selector::parse(config_.device);
    for (PluginHost* const plugin : plugins_.backends()) {
        backends_.emplace_back(*this, *plugin);
    }
}

RuntimeState::~RuntimeState() {
    // The queues add their last work to the trace as they go.
    backends_.clear();
    if (trace_ != nullptr && !trace_->save()) {
        logger_.warn("can't write the trace {}", config_.trace);
    }
}

} // namespace kiln::detail
