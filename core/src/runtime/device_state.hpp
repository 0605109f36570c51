#pragma once

#include "api/logger.hpp"
#include "api/raise.hpp"
#include "cache/memory_cache.hpp"
#include "compile/target_state.hpp"
#include "memory/pool.hpp"
#include "runtime/unfinished_kernels.hpp"

#include <kiln/plugin/binaries.hpp>
#include <kiln/plugin/device.hpp>
#include <kiln/plugin/native_handles.hpp>

#include <atomic>
#include <mutex>

namespace kiln::detail {

class LoadedProgram;
class QueueState;

/// One device. It belongs to the runtime, and a handle to it keeps the whole runtime alive.
class DeviceState {
public:
    DeviceState(RuntimeState& runtime, const PluginHost& host, std::size_t index,
                std::unique_ptr<plugin::Device> device, const plugin::DeviceRecord& record);
    DeviceState(const DeviceState&) = delete;
    DeviceState& operator=(const DeviceState&) = delete;
    ~DeviceState();

    std::shared_ptr<DeviceState> share();
    const DeviceInfo& info() const noexcept { return info_; }
    std::size_t max_fill_pattern() const noexcept { return max_fill_pattern_; }
    RuntimeState& runtime() const noexcept { return runtime_; }
    const Logger& logger() const noexcept;

    /// Each is made on first use, and throws if it can't be.
    plugin::Device& open();
    TargetState& target();
    QueueState& queue();

    /// One of the open device's optional interfaces, or null.
    template <class Extension> Extension* extension() {
        return static_cast<Extension*>(open().extension(Extension::name));
    }
    /// Throws DeviceError, which says that it has no `ability`.
    template <class Extension> Extension& require_extension(const char* ability) {
        Extension* const found = extension<Extension>();
        if (found == nullptr) {
            raise(ErrorCode::unavailable, "{} has no {}", info_.selector, ability);
        }
        return *found;
    }

    /// Null if it has no such extension. The device needn't be open.
    plugin::Binaries* binaries() const {
        return static_cast<plugin::Binaries*>(device_->extension(plugin::Binaries::name));
    }

    Pool& pool() noexcept { return pool_; }
    /// Runs `call`, and once more with the pool emptied if memory was lacking. A driver may take
    /// memory in nearly any call: some only allocate a buffer at its first use.
    template <class Call> plugin::Status retry_if_full(const Call& call) {
        plugin::Status status = call();
        if (!status.ok() && status.failure().code == ErrorCode::out_of_memory) [[unlikely]] {
            pool_.make_room();
            status = call();
        }
        return status;
    }
    /// The same for a new buffer or image.
    template <class Allocate> plugin::Status with_room(const Allocate& allocate) {
        // A driver that allocates lazily would only fail later.
        if (allocated_ + pool_.stats().kept > info_.limits.memory) {
            pool_.trim();
        }
        return retry_if_full(allocate);
    }
    /// Loads a binary on the device, which it opens first.
    plugin::Status load(std::string_view binary, std::unique_ptr<plugin::Program>& program) {
        return retry_if_full([&] { return open().load(binary, program); });
    }
    UnfinishedKernels& unfinished_kernels() noexcept { return unfinished_kernels_; }
    /// For the names in a trace.
    std::size_t next_queue_number() noexcept { return queue_count_++; }

    /// Both throw ArgumentError unless the device is of `backend`.
    plugin::NativeHandles& native_handles(std::string_view backend);
    void open_with(std::string_view backend, plugin::NativeHandles::Handle context);

    MemoryCache<LoadedProgram>& programs() noexcept { return programs_; }
    /// The bytes in live buffers.
    std::atomic<std::size_t>& allocated() noexcept { return allocated_; }

    /// Throws a plugin's failure, saying what was being done.
    template <class... Values>
    void check(const plugin::Status& status, fmt::format_string<Values...> doing,
               Values&&... values) const {
        if (!status.ok()) [[unlikely]] {
            fail(status.failure(), fmt::format(doing, std::forward<Values>(values)...));
        }
    }
    /// The same for a call that waited for queued work, whose failure may be a kernel's.
    void check_wait(const plugin::Status& status, std::string_view doing) const;

private:
    [[noreturn]] void fail(const plugin::Failure& failure, const std::string& doing) const;

    RuntimeState& runtime_;
    const PluginHost& host_;
    PluginPtr<plugin::Device> device_;
    DeviceInfo info_;
    std::size_t max_fill_pattern_;
    std::atomic<std::size_t> allocated_ = 0;
    std::atomic<std::size_t> queue_count_ = 0;
    Pool pool_;
    UnfinishedKernels unfinished_kernels_;

    std::recursive_mutex mutex_;
    bool is_open_ = false;
    std::unique_ptr<TargetState> target_;
    MemoryCache<LoadedProgram> programs_;
    std::unique_ptr<QueueState> queue_;
};

} // namespace kiln::detail
