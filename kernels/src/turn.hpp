#pragma once

#include <algorithm>
#include <list>
#include <mutex>

namespace kiln::algorithms::detail {

/// While it lives, no other thread has a turn on the same queue or device. Turns nest.
///
/// An algorithm takes one on its queue, so that its steps stay together. Otherwise two threads that
/// each scan one buffer in place would both sum it up before either had written to it.
template <class Handle> class Turn {
public:
    explicit Turn(const Handle& handle) : line_(join(handle)) { line_->front.lock(); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
        line_->front.unlock();
        const std::lock_guard lock(lines().mutex);
        if (--line_->length == 0) {
            lines().all.erase(line_);
        }
    }

private:
    /// The threads that have a turn on one handle, or wait for it.
    struct Line {
        Handle handle;
        std::size_t length = 0;
        std::recursive_mutex front;
    };
    struct Lines {
        std::mutex mutex;
        std::list<Line> all;
    };
    using Place = typename std::list<Line>::iterator;

    /// Never destroyed, since a static object's destructor may still call an algorithm.
    static Lines& lines() {
        static Lines& shared = *new Lines;
        return shared;
    }

    static Place join(const Handle& handle) {
        const std::lock_guard lock(lines().mutex);
        std::list<Line>& all = lines().all;
        auto line = std::ranges::find(all, handle, &Line::handle);
        if (line == all.end()) {
            line = all.emplace(all.end());
            line->handle = handle;
        }
        ++line->length;
        return line;
    }

    Place line_;
};

} // namespace kiln::algorithms::detail
