#include "trace/queue_trace.hpp"

namespace kiln::detail {

QueueTrace::QueueTrace(Trace& trace, plugin::Queue& queue, std::string name)
    : trace_(trace), queue_(queue), track_(trace.add_track(std::move(name))), known_(record()) {
    if (known_) {
        static_cast<void>(known_->wait());
    }
    known_time_ = Trace::Clock::now();
}

/// Null if the queue has failed, which the work itself then reports.
PluginPtr<plugin::Event> QueueTrace::record() {
    std::unique_ptr<plugin::Event> event;
    return queue_.record(event).ok() ? adopt(std::move(event)) : nullptr;
}

plugin::Status QueueTrace::time(const char* category, std::string_view name, std::size_t bytes,
                                const std::function<plugin::Status()>& submit) {
    constexpr std::size_t batch = 256;
    const std::lock_guard lock(mutex_);
    PluginPtr<plugin::Event> start = record();
    const Trace::Clock::time_point queued = Trace::Clock::now();
    plugin::Status status = submit();
    if (PluginPtr<plugin::Event> end = record(); status.ok() && known_ && start && end) {
        pending_.push_back({{category, std::string(name), track_, queued, 0, bytes},
                            std::move(start),
                            std::move(end)});
    }
    if (pending_.size() >= batch) {
        collect_locked();
    }
    return status;
}

void QueueTrace::collect() {
    const std::lock_guard lock(mutex_);
    collect_locked();
}

/// CUDA gives times as floats, so each is counted from the event before it and not from the first.
void QueueTrace::collect_locked() {
    const auto after = [](Trace::Clock::time_point time, double seconds) {
        return time +
               std::chrono::round<Trace::Clock::duration>(std::chrono::duration<double>(seconds));
    };
    for (bool done = false; !pending_.empty() && pending_.front().end->query(done).ok() && done;
         pending_.pop_front()) {
        auto& [span, start, end] = pending_.front();
        double gap = 0;
        if (start->seconds_since(*known_, gap).ok() &&
            end->seconds_since(*start, span.seconds).ok()) {
            // A backend may time the work alone, without its wait for the device. So that those
            // waits don't add up to a drift, no span starts before its work was queued.
            span.start = std::max(after(known_time_, gap), span.start);
            known_time_ = after(span.start, span.seconds);
            known_ = std::move(end);
            trace_.add(std::move(span));
        }
    }
}

} // namespace kiln::detail
