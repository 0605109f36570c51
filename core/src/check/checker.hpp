// One device's part in a checked run. A launch leaves *evidence*, such as the report that its
// kernel fills in. When the host learns that the launch is complete, the evidence becomes findings,
// and the call that waited throws them. So launches stay asynchronous, and a wait throws only for
// the work that it waited for.
#pragma once

#include "check/history.hpp"
#include "errors/logger.hpp"
#include "handles/plugin_ptr.hpp"

#include <kiln/plugin/device.hpp>

#include <functional>
#include <list>
#include <mutex>
#include <set>

namespace kiln::detail {

class Checker {
public:
    /// Reads the first bytes of some device memory.
    using Read = std::function<void(plugin::Memory&, std::span<std::byte>)>;
    using Evidence = std::function<std::vector<CheckFinding>(const Read&)>;

    /// The device must be open before any other call.
    Checker(const Checks& checks, plugin::Device& device, std::string backend,
            const Logger& logger);
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;
    /// Logs the findings that no call has thrown, as the process's exit does.
    ~Checker() { log_findings(); }

    const Checks& checks() const noexcept { return checks_; }

    /// The point after a queue's work so far, and waiting for such a point.
    Clock clock_of(QueueId queue);
    void order(QueueId queue, const Clock& point);
    /// The host has seen that the point is reached.
    void reach(const Clock& point);
    /// Throws CheckError if the work up to a point that was reached has findings.
    void raise(const Clock& point);
    /// The queue is idle for good. Any wait may throw its findings.
    void retire(QueueId queue) noexcept;
    void log_findings() noexcept;

    /// For the check of queues; they do nothing if it is off.
    void note(QueueId queue, History& history, Usage usage);
    bool has_unfinished_write(const History& history, const Area& area);
    /// Other code has the queue's handle, and may order its work in ways that Kiln can't see.
    void exempt(QueueId queue);
    /// The same for an event's.
    void exempt(const Clock& point);
    bool is_exempt(QueueId queue);

    /// For the work that was just queued. If much has piled up, this first calls `wait`, which must
    /// wait for the queue.
    void defer(QueueId queue, Evidence evidence, const std::function<void()>& wait);
    /// Fills memory with zeros, and waits for nothing else.
    void clear(plugin::Memory& memory, std::size_t size);

private:
    plugin::Queue& own_queue();
    void collect(const std::function<bool(Moment)>& is_complete);
    void keep(std::vector<CheckFinding> findings, Moment moment);

    const Checks checks_;
    plugin::Device& device_;
    const std::string backend_;
    const Logger& logger_;

    std::mutex mutex_;
    PluginPtr<plugin::Queue> own_queue_;
    std::map<QueueId, Clock> queues_;
    Clock host_;
    std::set<QueueId> exempt_;
    std::list<std::pair<Evidence, Moment>> evidence_;
    std::vector<std::pair<CheckFinding, Moment>> findings_;
};

} // namespace kiln::detail
