#pragma once

#include "opencl/driver/timeline.hpp"

#include <kiln/plugin/queue.hpp>

#include <algorithm>

namespace kiln::opencl {

class Event final : public plugin::Event {
public:
    explicit Event(Point point) : point_(std::move(point)) {}

    cl_event handle() const noexcept { return point_.marker.get(); }

    plugin::Status query(bool& done) noexcept override {
        return plugin::guard([&] {
            const auto state = opencl::query<cl_int>(
                clGetEventInfo, handle(), cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS});
            // A negative state is the error that the work ended with.
            check(std::min(state, CL_SUCCESS), "the queued work");
            done = state == CL_COMPLETE;
        });
    }

    plugin::Status wait() noexcept override {
        cl_event event = handle();
        return status_of(clWaitForEvents(1, &event), "clWaitForEvents");
    }

    plugin::Status seconds_since(plugin::Event& start, double& seconds) noexcept override {
        return plugin::guard(
            [&] { seconds = seconds_between(static_cast<Event&>(start).point_, point_); });
    }

private:
    Point point_;
};

inline cl_event event_of(plugin::Event& event) { return static_cast<Event&>(event).handle(); }

} // namespace kiln::opencl
