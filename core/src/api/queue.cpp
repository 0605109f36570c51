// Events, and the calls of a queue that only order its work. Its transfers are in memory/, and its
// launches in launch/.
#include "device/event_state.hpp"
#include "device/queue_state.hpp"
#include "handles/access.hpp"

#include <kiln/detail/queue_turn.hpp>
#include <kiln/device.hpp>

namespace kiln {

using detail::Access;
using detail::state_of;

detail::QueueState::Turn detail::take_turn(const Queue& queue) {
    return state_of(queue).take_turn();
}

Device Queue::device() const { return Access::make<Device>(state_of(*this).device().share()); }

Event Queue::record() const {
    const detail::QueueState& queue = state_of(*this);
    const auto turn = queue.take_turn();
    std::unique_ptr<plugin::Event> event;
    queue.device().check(queue.backend().record(event), "recording an event");
    detail::EventState point{queue.device().share(), detail::adopt(std::move(event))};
    if (detail::Checker* const checker = queue.checker()) {
        point.clock = checker->clock_of(queue.id());
    }
    return Access::make<Event>(std::make_shared<const detail::EventState>(std::move(point)));
}

void Queue::wait(const Event& event) const {
    const detail::QueueState& queue = state_of(*this);
    const detail::EventState& point = state_of(event);
    if (point.device.get() == &queue.device()) {
        const auto turn = queue.take_turn();
        queue.device().check(queue.backend().wait(*point.event), "ordering two queues");
        if (detail::Checker* const checker = queue.checker()) {
            checker->order(queue.id(), point.clock);
        }
    } else {
        event.wait();
    }
}

void Queue::finish() const { state_of(*this).finish(); }

bool Event::done() const {
    const detail::EventState& point = state_of(*this);
    bool reached = false;
    point.device->check_wait(point.backend().query(reached), "asking about an event");
    if (detail::Checker* const checker = point.device->checker(); checker != nullptr && reached) {
        checker->reach(point.clock);
    }
    return reached;
}

void Event::wait() const {
    const detail::EventState& point = state_of(*this);
    point.device->check_wait(point.backend().wait(), "waiting for an event");
    if (detail::Checker* const checker = point.device->checker()) {
        checker->reach(point.clock);
        checker->raise(point.clock);
    }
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
