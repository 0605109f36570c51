#pragma once

#include <kiln/plugin/queue.hpp>

namespace kiln::plugin {

/// An extension of Device, which it has before it is opened too. It trades in the vendor's own
/// handles, as numbers. A handle that doesn't fit fails with `invalid_argument`.
class NativeHandles : public Interface {
public:
    static constexpr std::string_view name = "native_handles";
    using Handle = std::uintptr_t;

    virtual Handle device() noexcept = 0;
    /// Makes `open` take this context. Only called before that.
    virtual Status use_context(Handle context) noexcept = 0;

    /// The device is open for the rest.
    virtual Handle context() noexcept = 0;
    virtual Handle queue(Queue& queue) noexcept = 0;
    virtual Handle event(Event& event) noexcept = 0;
    virtual Handle memory(Memory& memory) noexcept = 0;

    virtual Status wrap_queue(Handle handle, std::unique_ptr<Queue>& queue) noexcept = 0;
    /// `size` is not zero. The memory's owner may free it once `memory` is destroyed.
    virtual Status wrap_memory(Handle handle, std::size_t size,
                               std::unique_ptr<Memory>& memory) noexcept = 0;
};

} // namespace kiln::plugin
