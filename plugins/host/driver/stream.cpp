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
    const std::lock_guard lock(submitting_);
    if (!thread_.joinable()) {
        commands_.resize(capacity);
        thread_ = std::thread([this] { serve(); });
    }
    const std::uint64_t number = submitted_.count();
    if (number - completed_.count() == capacity) {
        // Waking for each free place would take a core from the kernels.
        completed_.wait_for(number - (capacity / 2));
    }
    commands_[number % capacity] = std::move(command);
    submitted_.advance();
}

void Stream::finish() {
    completed_.wait_for(submitted_.count());
    const std::lock_guard lock(error_mutex_);
    if (error_) {
        std::rethrow_exception(std::exchange(error_, nullptr));
    }
}

std::exception_ptr Stream::error() {
    const std::lock_guard lock(error_mutex_);
    return error_;
}

void Stream::serve() {
    base::start_plain_thread("kiln-queue");
    for (;; completed_.advance()) {
        submitted_.wait_for(completed_.count() + 1);
        const auto command = std::exchange(commands_[completed_.count() % capacity], nullptr);
        if (!command) {
            return;
        }
        try {
            command();
        } catch (...) {
            const std::lock_guard lock(error_mutex_);
            error_ = error_ ? error_ : std::current_exception();
        }
    }
}

} // namespace kiln::host
