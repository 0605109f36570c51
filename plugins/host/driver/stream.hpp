#pragma once

#include "host/driver/progress.hpp"

#include <deque>
#include <functional>

namespace kiln::host {

/// Runs commands in order, on a thread of its own that starts with the first.
class Stream {
public:
    Stream() = default;
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    /// Runs what is left.
    ~Stream();

    /// Returns at once, unless thousands of commands are waiting. What a command holds is released
    /// before it counts as done.
    void submit(std::function<void()> command);

    /// Waits for the commands so far. Throws what the first of them threw since the last call.
    void finish();

    /// For a command to call: what `finish` would throw.
    std::exception_ptr error();

private:
    void serve();

    std::mutex mutex_;
    /// An empty one ends the thread.
    std::deque<std::function<void()>> commands_;
    std::exception_ptr error_;
    Progress submitted_;
    Progress completed_;
    std::thread thread_;
};

} // namespace kiln::host
