// What is known to come before what. Each queue numbers its work, and a clock says how far the
// queues have surely got at some point: in a queue, at an event, or on the host.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace kiln::detail {

/// Unlike a queue's address, it is never used again.
using QueueId = std::uint64_t;

/// One piece of work. Every clock knows the default one.
struct Moment {
    QueueId queue = 0;
    std::uint64_t number = 0;
};

class Clock {
public:
    bool knows(Moment moment) const {
        const auto found = numbers_.find(moment.queue);
        return moment.number <= (found != numbers_.end() ? found->second : 0);
    }
    /// Counts one more piece of work of that queue.
    Moment advance(QueueId queue) { return {queue, ++numbers_[queue]}; }
    void learn(const Clock& other) {
        for (const auto& [queue, number] : other.numbers_) {
            numbers_[queue] = std::max(numbers_[queue], number);
        }
    }

private:
    std::map<QueueId, std::uint64_t> numbers_;
};

} // namespace kiln::detail
