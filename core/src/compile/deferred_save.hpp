#pragma once

#include "base/processes/process_exit.hpp"
#include "os/plugin_ptr.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace kiln::detail {

/// Stores a program a moment after its build has returned.
///
/// Some drivers take a third as long to hand out a binary as to compile it, and a binary fetched
/// after the first launch holds that launch's code too. So `save` runs on a thread of its own after
/// a short wait, or as soon as this object is destroyed or the process exits.
class DeferredSave {
public:
    /// `save` must not throw. It is destroyed as soon as it has run.
    explicit DeferredSave(std::function<void()> save);
    DeferredSave(const DeferredSave&) = delete;
    DeferredSave& operator=(const DeferredSave&) = delete;
    ~DeferredSave();

private:
    /// Returns when `save` has run.
    void finish();

    std::mutex mutex_;
    std::condition_variable hurried_;
    bool hurry_ = false;
    std::once_flag joined_;
    std::thread thread_;
    base::ExitAction at_exit_;
};

} // namespace kiln::detail
