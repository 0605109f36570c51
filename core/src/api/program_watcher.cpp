// Hot reload. Each update asks the last attempt's header lookups again, and builds if an answer
// differs. A failure is thrown once, and not again until the sources change.
#include "handles/access.hpp"
#include "program/program_state.hpp"
#include "runtime/runtime_device.hpp"

#include <kiln/program_watcher.hpp>

namespace kiln {
namespace detail {

struct WatcherState {
    explicit WatcherState(BuildRequest wanted) : request(std::move(wanted)) {}

    const BuildRequest request;
    /// Held for a whole update, so `program` has a lock of its own.
    std::mutex update_mutex;
    /// How the last attempt went: what it read, or why it could not.
    std::optional<Fingerprint> last_sources;
    std::string last_source_error;
    std::mutex program_mutex;
    Program program;
};

namespace {

bool build_if_changed(WatcherState& watcher) {
    const BuildRequest& request = watcher.request;
    auto build =
        std::make_unique<Build>(request.builder->target(), request.source, request.options);
    if (watcher.last_sources && build->matches(*watcher.last_sources)) {
        return false;
    }
    try {
        Program program = run_build(build, request);
        watcher.last_sources = state_of(program).fingerprint;
        const std::lock_guard lock(watcher.program_mutex);
        std::swap(watcher.program, program);
        return true;
    } catch (const CompileError&) {
        watcher.last_sources = build->fingerprint();
        throw;
    }
}

} // namespace
} // namespace detail

ProgramWatcher::ProgramWatcher(const Device& device, const Source& source,
                               const BuildOptions& options) {
    detail::Access::assign(*this, std::make_shared<detail::WatcherState>(detail::BuildRequest{
                                      detail::builder_of(device), source, options}));
}

bool ProgramWatcher::update() const {
    detail::WatcherState& watcher = detail::state_of(*this);
    const std::lock_guard lock(watcher.update_mutex);
    const std::string known_error = std::exchange(watcher.last_source_error, {});
    try {
        return detail::build_if_changed(watcher);
    } catch (const SourceError& error) {
        watcher.last_source_error = error.what();
        if (watcher.last_source_error != known_error) {
            throw;
        }
        return false;
    }
}

Program ProgramWatcher::program() const {
    detail::WatcherState& watcher = detail::state_of(*this);
    const std::lock_guard lock(watcher.program_mutex);
    return watcher.program;
}

} // namespace kiln
