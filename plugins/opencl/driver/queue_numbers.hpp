#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

namespace kiln::opencl {

/// Gives each living queue of a device the smallest number that no other has.
class QueueNumbers {
public:
    std::size_t take() {
        const std::lock_guard lock(mutex_);
        const auto number = static_cast<std::size_t>(
            std::find(taken_.begin(), taken_.end(), false) - taken_.begin());
        taken_.resize(std::max(taken_.size(), number + 1));
        taken_[number] = true;
        return number;
    }

    void give_back(std::size_t number) {
        const std::lock_guard lock(mutex_);
        taken_[number] = false;
    }

private:
    std::mutex mutex_;
    std::vector<bool> taken_;
};

} // namespace kiln::opencl
