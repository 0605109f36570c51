#include "runtime/unfinished_kernels.hpp"

#include "base/text/words.hpp"

namespace kiln::detail {

std::atomic<QueueSet>& UnfinishedKernels::queues_of(const std::string& description) {
    const std::lock_guard lock(mutex_);
    return kernels_[description];
}

std::string UnfinishedKernels::describe() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> names;
    for (const auto& [description, queues] : kernels_) {
        if (queues != 0) {
            names.push_back(description);
        }
    }
    if (names.empty()) {
        return {};
    }
    const char* const advice = names.size() > 1 ? ". Finish after each launch to tell which" : "";
    return "; launched and not seen to finish: " + base::join(names) + advice;
}

} // namespace kiln::detail
