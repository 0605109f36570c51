#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace base {

/// A count that only rises, and that threads can wait for. Waking a thread takes longer than a
/// small piece of work does, so one that waits stays awake for a moment first.
class Progress {
public:
    std::uint64_t count() const noexcept { return count_; }

    /// Returns the new count.
    std::uint64_t advance() noexcept {
        const std::uint64_t now = ++count_;
        if (sleepers_ != 0) {
            // A sleeper that has seen the old count holds the lock until it is asleep.
            const std::lock_guard lock(mutex_);
            advanced_.notify_all();
        }
        return now;
    }

    void wait_for(std::uint64_t wanted,
                  std::chrono::microseconds awake = std::chrono::microseconds(50)) noexcept {
        using Clock = std::chrono::steady_clock;
        if (count_ >= wanted) {
            return;
        }
        for (const auto start = Clock::now(); count_ < wanted && Clock::now() - start < awake;) {
            std::this_thread::yield();
        }
        if (count_ < wanted) {
            std::unique_lock lock(mutex_);
            ++sleepers_;
            advanced_.wait(lock, [&] { return count_ >= wanted; });
            --sleepers_;
        }
    }

private:
    std::atomic<std::uint64_t> count_ = 0;
    std::atomic<int> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable advanced_;
};

} // namespace base
