#pragma once

#include "cuda/driver/api.hpp"

#include <mutex>
#include <optional>

namespace kiln::cuda {

class Releases;

/// A reference to a device's primary context, which Kiln shares with any other CUDA code in the
/// process and never resets.
class Context {
public:
    Context(const Driver& functions, CUdevice device);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    const Driver& driver;

    CUcontext handle() const noexcept { return handle_; }
    int attribute(CUdevice_attribute name) const;
    /// All queues of the device share it.
    Releases& releases() const noexcept { return *releases_; }

    /// Throws a Failure unless `result` is a success. A fault such as an illegal address ends the
    /// context for good; from then on that first fault is what is thrown.
    void check(CUresult result, const char* call) const {
        if (result != CUDA_SUCCESS) [[unlikely]] {
            fail(result, call);
        }
    }

    /// Runs `work` with this context current on the thread, then restores the thread's own.
    template <class Work> plugin::Status run(const Work& work) const noexcept {
        return plugin::guard([&] {
            const Current current(*this);
            work();
        });
    }

    /// `run` for destructors, which have nobody to tell of a failure.
    template <class Work> void release(const Work& work) const noexcept {
        static_cast<void>(run(work));
    }

private:
    class Current {
    public:
        explicit Current(const Context& context);
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current();

    private:
        const Driver& driver_;
    };

    [[noreturn]] void fail(CUresult result, const char* call) const;

    CUdevice device_;
    CUcontext handle_ = nullptr;
    std::unique_ptr<Releases> releases_;
    mutable std::mutex mutex_;
    mutable std::optional<plugin::Failure> first_fault_;
};

} // namespace kiln::cuda
