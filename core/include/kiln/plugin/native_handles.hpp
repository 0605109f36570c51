#pragma once

#include <kiln/plugin/queue.hpp>

namespace kiln::plugin {

/// An extension of Device that exchanges the vendor's own handles, as numbers; see
/// <kiln/native.hpp>. A handle that doesn't fit fails with `invalid_argument`.
class NativeHandles : public Interface {
public:
    static constexpr std::string_view name = "native_handles";
    using Handle = std::uintptr_t;

    /// The vendor's handle of the device. It may be called before `Device::open`.
    virtual Handle device() noexcept = 0;
    /// Makes `Device::open` use this context instead of creating one. Only called before that.
    virtual Status use_context(Handle context) noexcept = 0;

    /// The vendor's handles of the context and of this device's objects, which keep owning them.
    /// These and the functions below are only called once the device is open.
    virtual Handle context() noexcept = 0;
    virtual Handle queue(Queue& queue) noexcept = 0;
    virtual Handle event(Event& event) noexcept = 0;
    virtual Handle memory(Memory& memory) noexcept = 0;

    /// Makes a Queue on the application's own queue or stream.
    virtual Status wrap_queue(Handle handle, std::unique_ptr<Queue>& queue) noexcept = 0;
    /// Makes a Memory on the application's own allocation, which the application may free once
    /// `memory` is destroyed. `size` is not zero.
    virtual Status wrap_memory(Handle handle, std::size_t size,
                               std::unique_ptr<Memory>& memory) noexcept = 0;
};

} // namespace kiln::plugin
