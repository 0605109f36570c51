// Timing on the device. OpenCL's event for "this point in the queue" is a marker, a command that
// does nothing. Markers keep time badly: NVIDIA's add 10 to 20 us, and Intel's GPU driver takes
// one's time before the work ahead of it is done. The events of real commands are right. So each
// marker is told which commands it lies between:
//
//     marker A, kernel 1, kernel 2, marker B
//
// The time from A to B is then from the start of kernel 1 to the end of kernel 2.
#pragma once

#include "opencl/driver/api.hpp"

#include <cstdint>

namespace kiln::opencl {

using SharedEvent = std::shared_ptr<std::remove_pointer_t<cl_event>>;

/// The place between two commands of a queue. An event is null where there is no such command, or
/// where it was not timed.
struct Gap {
    /// Tells the queue from all others.
    std::uint64_t timeline;
    /// How many commands come before it.
    std::uint64_t position;
    SharedEvent before;
    SharedEvent after{};
};

/// A marker, and where it lies.
struct Point {
    OwnedEvent marker;
    std::shared_ptr<const Gap> gap;
};

/// The device's time between two points that have been reached. Throws a Failure.
double seconds_between(const Point& start, const Point& end);

/// Follows the commands of one queue. It is not thread-safe.
class Timeline {
public:
    Timeline();

    /// Whether a marker was placed since the last command.
    bool is_at_marker() const noexcept { return open_gap_ != nullptr; }

    /// `event` is null for a command that is not timed.
    void add_command(OwnedEvent event);
    Point add_marker(OwnedEvent marker);

private:
    std::uint64_t id_;
    std::uint64_t commands_ = 0;
    OwnedEvent last_;
    /// The gap of the last marker, until a command follows it.
    std::shared_ptr<Gap> open_gap_;
};

} // namespace kiln::opencl
