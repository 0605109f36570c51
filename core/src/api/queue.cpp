// Events, callbacks, and the calls of a queue that only order its work. Its transfers are in
// memory/, and its launches in launch/.
#include "device/event_state.hpp"
#include "device/queue_state.hpp"
#include "handles/access.hpp"

#include <kiln/detail/queue_turn.hpp>
#include <kiln/device.hpp>

namespace kiln {

using detail::Access;
using detail::state_of;

namespace {

void wait_for_device(const detail::EventState& point) {
    point.device->check_wait(point.backend().wait(), "waiting for an event");
    if (detail::Checker* const checker = point.device->checker()) {
        checker->reach(point.clock);
        checker->raise(point.clock);
    }
}

} // namespace

detail::QueueTurn::QueueTurn(const Queue& queue) : queue_(Access::peek(queue)) {
    if (queue_ != nullptr) {
        queue_->take_turn().release();
    }
}

detail::QueueTurn::~QueueTurn() {
    if (queue_ != nullptr) {
        queue_->turn_mutex().unlock();
    }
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
    if (point.callback_count = queue.callbacks()->count(); point.callback_count != 0) {
        point.callbacks = queue.callbacks();
    }
    return Access::make<Event>(std::make_shared<const detail::EventState>(std::move(point)));
}

void Queue::then(std::function<void()> callback) const {
    const detail::QueueState& queue = state_of(*this);
    if (!callback) {
        detail::raise(ErrorCode::invalid_argument, "can't queue an empty callback");
    }
    const auto turn = queue.take_turn();
    std::unique_ptr<plugin::Event> made;
    queue.device().check(queue.backend().record(made), "recording an event");
    // It holds no handle, so that dropping the runtime still waits for the callback.
    const std::shared_ptr<plugin::Event> event = detail::adopt(std::move(made));
    const detail::Clock clock =
        queue.checker() != nullptr ? queue.checker()->clock_of(queue.id()) : detail::Clock();
    const auto wait = [&device = queue.device(), event, clock] {
        device.check_wait(event->wait(), "waiting for the work before a callback");
        if (detail::Checker* const checker = device.checker()) {
            checker->reach(clock);
        }
    };
    queue.callbacks()->add({wait, std::move(callback)});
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
        wait_for_device(point);
    }
}

void Queue::finish() const {
    const detail::QueueState& queue = state_of(*this);
    const std::uint64_t callbacks = queue.wait_for_callbacks();
    queue.finish();
    queue.raise_from_callbacks(callbacks);
}

bool Event::done() const {
    const detail::EventState& point = state_of(*this);
    bool reached = false;
    point.device->check_wait(point.backend().query(reached), "asking about an event");
    if (detail::Checker* const checker = point.device->checker(); checker != nullptr && reached) {
        checker->reach(point.clock);
    }
    return reached && (!point.callbacks || point.callbacks->have_returned(point.callback_count));
}

void Event::wait() const {
    const detail::EventState& point = state_of(*this);
    detail::refuse_after_fork();
    if (point.callbacks) {
        point.callbacks->wait_for(point.callback_count);
    }
    wait_for_device(point);
    if (point.callbacks) {
        point.callbacks->raise(point.callback_count);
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
    // The tuner calls this with a queue's turn held, which a callback may want.
    wait_for_device(first);
    wait_for_device(last);
    double seconds = 0;
    last.device->check(last.event->seconds_since(*first.event, seconds), "timing two events");
    return std::chrono::duration<double>(seconds);
}

} // namespace kiln
