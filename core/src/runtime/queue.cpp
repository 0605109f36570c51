#include "api/access.hpp"
#include "runtime/event_state.hpp"
#include "runtime/queue_state.hpp"
#include "runtime/runtime_state.hpp"

#include <kiln/device.hpp>

namespace kiln {
namespace detail {

namespace {

PluginPtr<plugin::Queue> create_queue(DeviceState& device) {
    std::unique_ptr<plugin::Queue> queue;
    device.check(device.open().create_queue(queue), "creating a queue");
    return adopt(std::move(queue));
}

std::unique_ptr<QueueTrace> trace_of(DeviceState& device, plugin::Queue& queue) {
    Trace* const trace = device.runtime().trace();
    if (trace == nullptr) {
        return nullptr;
    }
    return std::make_unique<QueueTrace>(
        *trace, queue,
        fmt::format("{} queue {}", device.info().selector, device.next_queue_number()));
}

} // namespace

QueueState::QueueState(DeviceState& device, std::shared_ptr<DeviceState> keep_alive)
    : keep_alive_(std::move(keep_alive)), device_(device), queue_(create_queue(device)),
      trace_(trace_of(device, *queue_)), bit_(device.pool().add_queue(*queue_)),
      at_exit_([this] { drain(); }) {}

QueueState::QueueState(DeviceState& device, std::unique_ptr<plugin::Queue> queue,
                       std::shared_ptr<const void> owner)
    : keep_alive_(device.share()), owner_(std::move(owner)), device_(device),
      queue_(adopt(std::move(queue))), trace_(trace_of(device, *queue_)),
      bit_(device.pool().add_queue(*queue_)), at_exit_([this] { drain(); }) {}

QueueState::~QueueState() {
    drain();
    device_.pool().remove_queue(*queue_);
}

plugin::Status QueueState::launch_traced(const KernelState& kernel,
                                         const plugin::Launch& launch) const {
    plugin::Queue& own = backend();
    return trace_->time("kernel", kernel.signature.name, 0,
                        [&] { return own.launch(*kernel.kernel, launch); });
}

void QueueState::drain() const noexcept {
    if (!drivers_are_gone()) {
        static_cast<void>(queue_->finish());
        if (trace_) {
            trace_->collect();
        }
    }
}

} // namespace detail

using detail::Access;
using detail::state_of;

Device Queue::device() const { return Access::make<Device>(state_of(*this).device().share()); }

Event Queue::record() const {
    const detail::QueueState& queue = state_of(*this);
    std::unique_ptr<plugin::Event> event;
    queue.device().check(queue.backend().record(event), "recording an event");
    return Access::make<Event>(std::make_shared<const detail::EventState>(
        detail::EventState{queue.device().share(), detail::adopt(std::move(event))}));
}

void Queue::wait(const Event& event) const {
    const detail::QueueState& queue = state_of(*this);
    const detail::EventState& point = state_of(event);
    if (point.device.get() == &queue.device()) {
        queue.device().check(queue.backend().wait(*point.event), "ordering two queues");
    } else {
        event.wait();
    }
}

void Queue::finish() const {
    const detail::QueueState& queue = state_of(*this);
    queue.device().check(queue.backend().finish(), "waiting for a queue");
}

bool Event::done() const {
    const detail::EventState& point = state_of(*this);
    bool reached = false;
    point.device->check(point.backend().query(reached), "asking about an event");
    return reached;
}

void Event::wait() const {
    const detail::EventState& point = state_of(*this);
    point.device->check(point.backend().wait(), "waiting for an event");
}

std::chrono::duration<double> elapsed(const Event& start, const Event& end) {
    const detail::EventState& first = state_of(start);
    const detail::EventState& last = state_of(end);
    if (first.device != last.device) {
        detail::raise(ErrorCode::invalid_argument,
                      "can't take the time from an event of {} to one of {}: they share no clock",
                      first.device->info().selector, last.device->info().selector);
    }
    start.wait();
    end.wait();
    double seconds = 0;
    last.device->check(last.event->seconds_since(*first.event, seconds), "timing two events");
    return std::chrono::duration<double>(seconds);
}

} // namespace kiln
