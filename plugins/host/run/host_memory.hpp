// Pinned and mapped memory, which cost nothing where the device's memory is the host's.
#pragma once

#include "base/machine/memory_block.hpp"
#include "host/run/queue.hpp"

#include <kiln/plugin/host_memory.hpp>

namespace kiln::host {

class PinnedMemory final : public plugin::PinnedMemory {
public:
    plugin::Status allocate(std::size_t size,
                            std::unique_ptr<plugin::PinnedBlock>& block) noexcept override {
        return plugin::guard([&] { block = std::make_unique<Block>(size); });
    }

    // The core keeps a block until no queued work uses it, so these pointers own nothing.
    plugin::Status start_write(plugin::Queue& queue, const std::byte* from, plugin::Memory& to,
                               std::size_t offset, std::size_t size) noexcept override {
        return own_queue(queue).copy_later({Bytes(), from}, bytes_of(to),
                                           {.row_size = size, .to_offset = offset});
    }
    plugin::Status start_read(plugin::Queue& queue, plugin::Memory& from, std::size_t offset,
                              std::byte* to, std::size_t size) noexcept override {
        return own_queue(queue).copy_later(bytes_of(from), {Bytes(), to},
                                           {.row_size = size, .from_offset = offset});
    }

private:
    class Block final : public plugin::PinnedBlock {
    public:
        explicit Block(std::size_t size) : bytes_(base::allocate_block(size)) {}
        std::byte* data() noexcept override { return bytes_.get(); }

    private:
        Bytes bytes_;
    };
};

class MappedMemory final : public plugin::MappedMemory {
public:
    plugin::Status map(plugin::Queue& queue, plugin::Memory& memory, std::size_t offset,
                       std::size_t /*size*/, bool /*reads*/, bool /*writes*/,
                       std::byte*& data) noexcept override {
        data = bytes_of(memory).get() + offset;
        return queue.finish();
    }
    plugin::Status unmap(plugin::Queue& /*queue*/, plugin::Memory& /*memory*/,
                         std::byte* /*data*/) noexcept override {
        return {};
    }
};

} // namespace kiln::host
