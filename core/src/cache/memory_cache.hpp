#pragma once

#include "base/bytes/digest.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace kiln::detail {

/// The most recently used values, by key.
template <class Value> class MemoryCache {
public:
    static constexpr std::size_t capacity = 256;

    /// The values' weights may add up to `max_weight`, except that the newest always stays.
    explicit MemoryCache(std::size_t max_weight = 0) : max_weight_(max_weight) {}

    std::shared_ptr<Value> find(const base::Digest& key) {
        const std::lock_guard lock(mutex_);
        const auto found = slots_.find(key);
        if (found == slots_.end()) {
            return nullptr;
        }
        found->second.last_use = ++clock_;
        return found->second.value;
    }

    void insert(const base::Digest& key, std::shared_ptr<Value> value, std::size_t weight = 0) {
        // Values may be slow to destroy, so they go after the lock is released.
        std::vector<typename Slots::node_type> evicted;
        const std::lock_guard lock(mutex_);
        Slot& slot = slots_[key];
        slot.value.swap(value);
        slot.last_use = ++clock_;
        weight_ += weight - std::exchange(slot.weight, weight);
        while (slots_.size() > capacity || (weight_ > max_weight_ && slots_.size() > 1)) {
            const auto last_use = [](const auto& entry) { return entry.second.last_use; };
            evicted.push_back(slots_.extract(std::ranges::min_element(slots_, {}, last_use)));
            weight_ -= evicted.back().mapped().weight;
        }
    }

    void clear() {
        Slots dropped;
        const std::lock_guard lock(mutex_);
        dropped.swap(slots_);
        weight_ = 0;
    }

private:
    struct Slot {
        std::shared_ptr<Value> value;
        std::uint64_t last_use = 0;
        std::size_t weight = 0;
    };
    using Slots = std::map<base::Digest, Slot>;

    std::mutex mutex_;
    Slots slots_;
    std::uint64_t clock_ = 0;
    std::size_t weight_ = 0;
    std::size_t max_weight_;
};

} // namespace kiln::detail
