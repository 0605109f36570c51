// What `kiln doctor` reports: the plugins, what each backend says of its driver, and the cache.
#include "base/text/byte_size.hpp"
#include "handles/access.hpp"
#include "runtime/runtime_state.hpp"

#include <kiln/runtime.hpp>

namespace kiln {
namespace detail {
namespace {

class FindingList final : public plugin::Findings {
public:
    explicit FindingList(std::vector<Finding>& findings) : findings_(findings) {}

    void add(const plugin::FindingRecord& record) noexcept override {
        findings_.push_back({record.grade, std::string(record.topic), std::string(record.subject),
                             std::string(record.detail), std::string(record.fix)});
    }

private:
    std::vector<Finding>& findings_;
};

Finding describe_unloaded(const AbsentBackend& plugin) {
    Finding finding{Grade::problem, "plugin", plugin.name, plugin.reason};
    if (plugin.code == ErrorCode::plugin_failure) {
        finding.fix =
            "install what it needs, rebuild it for this Kiln, or remove " + plugin.file.string();
    } else if (plugin.file.empty()) {
        finding.fix = "add its folder to 'plugin_paths', or take it out of 'backends'";
    } else {
        finding.grade = Grade::note;
    }
    return finding;
}

/// Loads the plugin, since only that shows whether it can be.
Finding try_plugin(PluginHost& plugin) {
    const PluginFile& file = plugin.file();
    try {
        plugin.load();
        return {Grade::ok, "plugin", file.name, file.path.string()};
    } catch (const PluginError& error) {
        return describe_unloaded({file.name, file.path, error.code(), error.what()});
    }
}

Finding describe_cache(RuntimeState& runtime) {
    if (!runtime.config().cache.enabled) {
        return {Grade::note, "cache", "none", "it is switched off", "set 'cache.enabled'"};
    }
    const std::string folder = runtime.config().cache.dir.string();
    if (const std::optional<std::string> reason = runtime.disk_cache().why_not_writable()) {
        return {Grade::problem, "cache", folder.empty() ? "none" : folder,
                "nothing can be stored: " + *reason,
                "set KILN_CACHE_DIR to a folder that you can write to"};
    }
    const CacheStats stats = runtime.disk_cache().stats();
    return {Grade::ok, "cache", folder,
            fmt::format("{} programs in {} bytes, of at most {}", stats.programs, stats.bytes,
                        base::format_byte_size(stats.max_size))};
}

} // namespace
} // namespace detail

std::vector<Finding> Runtime::examine() const {
    detail::RuntimeState& runtime = detail::state_of(*this);
    std::vector<Finding> findings;
    for (detail::PluginHost& plugin : runtime.plugins().all()) {
        const bool is_ruled_out = std::ranges::count(runtime.plugins().unloaded(),
                                                     plugin.file().path, &AbsentBackend::file) != 0;
        if (!is_ruled_out) {
            findings.push_back(detail::try_plugin(plugin));
        }
    }
    for (const AbsentBackend& plugin : runtime.plugins().unloaded()) {
        findings.push_back(detail::describe_unloaded(plugin));
    }
    detail::FindingList list(findings);
    for (detail::BackendState& backend : runtime.backends()) {
        const std::size_t before = findings.size();
        backend.examine(list);
        // For a plugin that doesn't speak for itself.
        if (const std::optional<AbsentBackend> absence = backend.absence();
            absence && findings.size() == before && backend.is_loaded()) {
            findings.push_back(
                {absence->code == ErrorCode::unavailable ? Grade::note : Grade::problem, "driver",
                 backend.name(), absence->reason, "install or repair its driver"});
        }
    }
    findings.push_back(detail::describe_cache(runtime));
    return findings;
}

} // namespace kiln
