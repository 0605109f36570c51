#pragma once

#include <kiln/config.hpp>

#include <algorithm>
#include <future>
#include <semaphore>
#include <thread>

namespace kiln::detail {

/// Keeps a runtime's parallel builds to the number that its configuration allows.
class BuildSlots {
public:
    explicit BuildSlots(const WorkerConfig& config) : free_(count_of(config)) {}

    /// Runs `work` on a thread of its own, once a slot is free. The runtime must outlive it, so
    /// `work` usually holds a handle.
    template <class Work> auto start(Work work) {
        return std::async(std::launch::async, [this, work = std::move(work)] {
            const Slot slot(free_);
            return work();
        });
    }

private:
    class Slot {
    public:
        explicit Slot(std::counting_semaphore<>& free) : free_(free) { free_.acquire(); }
        Slot(const Slot&) = delete;
        Slot& operator=(const Slot&) = delete;
        ~Slot() { free_.release(); }

    private:
        std::counting_semaphore<>& free_;
    };

    static std::ptrdiff_t count_of(const WorkerConfig& config) {
        const std::size_t count =
            config.count != 0 ? config.count : std::thread::hardware_concurrency();
        return static_cast<std::ptrdiff_t>(std::clamp<std::size_t>(count, 1, 1024));
    }

    std::counting_semaphore<> free_;
};

} // namespace kiln::detail
