#pragma once

#include <kiln/plugin/queue.hpp>

namespace kiln::plugin {

/// Pinned host memory, aligned for any vector type. No queued work uses it when it is destroyed.
class PinnedBlock : public Interface {
public:
    virtual std::byte* data() noexcept = 0;
};

/// An extension of Device.
class PinnedMemory : public Interface {
public:
    static constexpr std::string_view name = "pinned_memory";

    virtual Status allocate(std::size_t size, std::unique_ptr<PinnedBlock>& block) noexcept = 0;
    /// Both queue a copy of `size` bytes within a block, and don't wait for it.
    virtual Status start_write(Queue& queue, const std::byte* from, Memory& to, std::size_t offset,
                               std::size_t size) noexcept = 0;
    virtual Status start_read(Queue& queue, Memory& from, std::size_t offset, std::byte* to,
                              std::size_t size) noexcept = 0;
};

/// An extension of Device. Without it, the core maps by copying.
class MappedMemory : public Interface {
public:
    static constexpr std::string_view name = "mapped_memory";

    /// Both return when they are complete.
    virtual Status map(Queue& queue, Memory& memory, std::size_t offset, std::size_t size,
                       bool reads, bool writes, std::byte*& data) noexcept = 0;
    virtual Status unmap(Queue& queue, Memory& memory, std::byte* data) noexcept = 0;
};

} // namespace kiln::plugin
