#include "program/deferred_save.hpp"

namespace kiln::detail {
namespace {

/// Long enough for a first launch; short, because other processes may be waiting for the entry.
constexpr std::chrono::milliseconds delay{250};

} // namespace

DeferredSave::DeferredSave(std::function<void()> save)
    : thread_([this, save = std::move(save)] {
          std::unique_lock lock(mutex_);
          hurried_.wait_for(lock, delay, [this] { return hurry_; });
          lock.unlock();
          save();
      }),
      at_exit_([this] { finish(); }) {}

DeferredSave::~DeferredSave() { finish(); }

void DeferredSave::finish() {
    std::call_once(joined_, [this] {
        {
            const std::lock_guard lock(mutex_);
            hurry_ = true;
        }
        hurried_.notify_one();
        thread_.join();
    });
}

} // namespace kiln::detail
