#include "opencl/driver/timeline.hpp"

#include <algorithm>
#include <atomic>

namespace kiln::opencl {
namespace {

/// In nanoseconds.
cl_ulong timestamp_of(cl_event event, cl_profiling_info moment) {
    return query<cl_ulong>(clGetEventProfilingInfo, event, moment);
}

/// A point can't be reached before the command ahead of it has ended, whatever its marker says.
cl_ulong time_of(const Point& point) {
    const cl_ulong marked = timestamp_of(point.marker.get(), CL_PROFILING_COMMAND_END);
    cl_event before = point.gap->before.get();
    return before != nullptr ? std::max(marked, timestamp_of(before, CL_PROFILING_COMMAND_END))
                             : marked;
}

std::uint64_t next_timeline_id() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace

double seconds_between(const Point& start, const Point& end) {
    const Gap& first = *start.gap;
    const Gap& last = *end.gap;
    const bool is_one_queue = first.timeline == last.timeline;
    if (is_one_queue && first.position > last.position) {
        return -seconds_between(end, start);
    }
    const bool has_work = is_one_queue && first.position < last.position;
    const cl_ulong from = has_work && first.after
                              ? timestamp_of(first.after.get(), CL_PROFILING_COMMAND_START)
                              : time_of(start);
    const cl_ulong to = has_work && last.before
                            ? timestamp_of(last.before.get(), CL_PROFILING_COMMAND_END)
                            : time_of(end);
    return static_cast<double>(static_cast<std::int64_t>(to - from)) * 1e-9;
}

Timeline::Timeline() : id_(next_timeline_id()) {}

void Timeline::add_command(OwnedEvent event) {
    ++commands_;
    last_ = std::move(event);
    if (open_gap_) {
        if (last_) {
            check(clRetainEvent(last_.get()), "clRetainEvent");
            open_gap_->after = OwnedEvent(last_.get());
        }
        open_gap_.reset();
    }
}

Point Timeline::add_marker(OwnedEvent marker) {
    if (!open_gap_) {
        open_gap_ = std::make_shared<Gap>(Gap{id_, commands_, std::move(last_)});
    }
    return {std::move(marker), open_gap_};
}

} // namespace kiln::opencl
