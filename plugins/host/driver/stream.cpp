#include "host/driver/stream.hpp"

#include "base/processes/this_thread.hpp"

#include <utility>

namespace kiln::host {

Stream::~Stream() {
    if (thread_.joinable()) {
        submit(nullptr);
        thread_.join();
    }
}

void Stream::submit(std::function<void()> command) {
    constexpr std::uint64_t max_waiting = 1U << 16U;
    if (const std::uint64_t done = completed_.count(); submitted_.count() - done > max_waiting) {
        completed_.wait_for(done + (max_waiting / 2));
    }
    {
        const std::lock_guard lock(mutex_);
        if (!thread_.joinable()) {
            thread_ = std::thread([this] { serve(); });
        }
        commands_.push_back(std::move(command));
    }
    submitted_.advance();
}

void Stream::finish() {
    completed_.wait_for(submitted_.count());
    const std::lock_guard lock(mutex_);
    if (error_) {
        std::rethrow_exception(std::exchange(error_, nullptr));
    }
}

std::exception_ptr Stream::error() {
    const std::lock_guard lock(mutex_);
    return error_;
}

void Stream::serve() {
    base::start_plain_thread("kiln-queue");
    for (;; completed_.advance()) {
        submitted_.wait_for(completed_.count() + 1);
        std::unique_lock lock(mutex_);
        const std::function<void()> command = std::move(commands_.front());
        commands_.pop_front();
        lock.unlock();
        if (!command) {
            return;
        }
        try {
            command();
        } catch (...) {
            lock.lock();
            error_ = error_ ? error_ : std::current_exception();
        }
    }
}

} // namespace kiln::host
