#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "config/effective_options.hpp"
#include "handles/access.hpp"
#include "runtime/device_choice.hpp"
#include "source/preprocess.hpp"

#include <kiln/runtime.hpp>

namespace kiln {

using detail::Access;
using detail::state_of;

Runtime::Runtime(const Config& config) {
    Access::assign(*this, std::make_shared<detail::RuntimeState>(config));
}

Runtime::Runtime(std::shared_ptr<detail::RuntimeState> state) {
    Access::assign(*this, std::move(state));
}

const Config& Runtime::config() const { return state_of(*this).config(); }

void Runtime::log(LogLevel level, std::string_view message) const {
    state_of(*this).logger().log(level, "{}", message);
}

Device Runtime::device() const { return device(config().device); }

Device Runtime::device(std::string_view selector) const {
    return Access::make<Device>(detail::choose_device(state_of(*this), selector).share());
}

std::vector<Device> Runtime::devices(std::string_view selector) const {
    std::vector<Device> devices;
    for (detail::RuntimeDevice* device : detail::matching_devices(state_of(*this), selector)) {
        devices.push_back(Access::make<Device>(device->share()));
    }
    return devices;
}

std::vector<AbsentBackend> Runtime::absent_backends() const {
    return detail::absent_backends(state_of(*this));
}

Target Runtime::target(std::string_view name) const {
    const auto& runtime = Access::share(*this);
    const std::string lower = base::lower_case(base::trim(name));
    // A backend's name alone leaves the architecture to the backend.
    const std::size_t colon = std::min(lower.find(':'), lower.size());
    const std::string wanted = lower.substr(0, colon);
    const std::string architecture = lower.substr(std::min(colon + 1, lower.size()));
    std::vector<std::string> names;
    for (detail::BackendState& backend : runtime->backends()) {
        if (names.emplace_back(backend.name()) == wanted) {
            try {
                detail::TargetState& target = backend.target(architecture);
                return Access::make<Target>(std::shared_ptr<detail::TargetState>(runtime, &target));
            } catch (const PluginError& error) {
                detail::raise(error.code(), "can't compile for '{}': {}", name, error.what());
            }
        }
    }
    const auto absent =
        std::ranges::find(runtime->plugins().unloaded(), wanted, &AbsentBackend::name);
    if (absent != runtime->plugins().unloaded().end()) {
        detail::raise(ErrorCode::plugin_failure, "can't compile for '{}': {}", name,
                      absent->reason);
    }
    detail::raise(ErrorCode::invalid_config, "can't compile for '{}': the backends are {}{}", name,
                  names.empty() ? "none" : base::join(names), base::did_you_mean(wanted, names));
}

void Runtime::add_resolver(std::shared_ptr<const SourceResolver> resolver) const {
    state_of(*this).sources().add_resolver(std::move(resolver));
}

void Runtime::add_bundle(const Bundle& bundle) const {
    Access::share(bundle);
    state_of(*this).bundles().add(bundle);
}

Preprocessed Runtime::preprocess(const Source& source, const BuildOptions& options) const {
    const BuildOptions effective = detail::effective_options(config().build, options);
    return detail::preprocess(state_of(*this).sources().places_for(effective), source, effective);
}

CacheStats Runtime::cache_stats() const { return state_of(*this).disk_cache().stats(); }

CacheStats Runtime::clear_cache() const {
    detail::RuntimeState& runtime = state_of(*this);
    for (detail::BackendState& backend : runtime.backends()) {
        backend.forget_programs();
    }
    CacheStats before = runtime.disk_cache().stats();
    runtime.disk_cache().clear();
    return before;
}

const char* version() noexcept { return KILN_VERSION; }

} // namespace kiln
