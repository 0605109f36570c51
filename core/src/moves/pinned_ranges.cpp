#include "moves/pinned_ranges.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

namespace kiln::detail {
namespace {

struct PinnedList {
    std::mutex mutex;
    std::vector<const PinnedRange*> ranges;
    std::atomic<bool> is_empty = true;
};

PinnedList& pinned_list() {
    static auto* const never_destroyed = new PinnedList;
    return *never_destroyed;
}

} // namespace

PinnedRange::PinnedRange(std::span<const std::byte> bytes, const void* device,
                         std::weak_ptr<void> owner)
    : bytes_(bytes), device_(device), owner_(std::move(owner)) {
    PinnedList& list = pinned_list();
    const std::lock_guard lock(list.mutex);
    list.ranges.push_back(this);
    list.is_empty = false;
}

PinnedRange::~PinnedRange() {
    PinnedList& list = pinned_list();
    const std::lock_guard lock(list.mutex);
    std::erase(list.ranges, this);
    list.is_empty = list.ranges.empty();
}

PinnedRange::Fit PinnedRange::fit_of(std::span<const std::byte> bytes) const {
    const auto start = reinterpret_cast<std::uintptr_t>(bytes.data());
    const auto own_start = reinterpret_cast<std::uintptr_t>(bytes_.data());
    const std::uintptr_t end = start + bytes.size();
    const std::uintptr_t own_end = own_start + bytes_.size();
    if (end <= own_start || own_end <= start) {
        return Fit::outside;
    }
    return own_start <= start && end <= own_end ? Fit::inside : Fit::across;
}

PinnedRange::Found PinnedRange::find(std::span<const std::byte> bytes, const void* device) {
    PinnedList& list = pinned_list();
    const std::lock_guard lock(list.mutex);
    for (const PinnedRange* const range : list.ranges) {
        if (const Fit fit = range->fit_of(bytes); range->device_ == device && fit != Fit::outside) {
            return {fit, range->owner_};
        }
    }
    return {};
}

bool PinnedRange::is_across_any(std::span<const std::byte> bytes) {
    PinnedList& list = pinned_list();
    if (list.is_empty) [[likely]] {
        return false;
    }
    const std::lock_guard lock(list.mutex);
    return std::ranges::any_of(
        list.ranges, [&](const PinnedRange* range) { return range->fit_of(bytes) == Fit::across; });
}

} // namespace kiln::detail
