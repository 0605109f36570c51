// Pinned and mapped memory, which cost nothing where the device's memory is the host's.
#pragma once

#include "backend_kit/boxes.hpp"
#include "base/machine/memory_block.hpp"
#include "host/run/queue.hpp"

#include <kiln/plugin/host_memory.hpp>

namespace kiln::host {

class PinnedBlock final : public plugin::PinnedBlock {
public:
    explicit PinnedBlock(Bytes bytes) : bytes_(std::move(bytes)) {}
    std::byte* data() noexcept override { return bytes_.get(); }

private:
    Bytes bytes_;
};

class PinnedMemory final : public plugin::PinnedMemory {
public:
    plugin::Status allocate(std::size_t size,
                            std::unique_ptr<plugin::PinnedBlock>& block) noexcept override {
        return plugin::guard(
            [&] { block = std::make_unique<PinnedBlock>(base::allocate_block(size)); });
    }

    plugin::Status start_write(plugin::Queue& queue, const std::byte* from, plugin::Memory& to,
                               std::size_t offset, std::size_t size) noexcept override {
        return own_queue(queue).copy_later(kit::box_of({.row_size = size, .to_offset = offset},
                                                       kit::reading(from), {.memory = &to}));
    }
    plugin::Status start_read(plugin::Queue& queue, plugin::Memory& from, std::size_t offset,
                              std::byte* to, std::size_t size) noexcept override {
        return own_queue(queue).copy_later(kit::box_of({.row_size = size, .from_offset = offset},
                                                       {.memory = &from}, {.host = to}));
    }
};

class Pinning final : public plugin::Pinning {
public:
    plugin::Status pin(std::byte* data, std::size_t /*size*/,
                       std::unique_ptr<plugin::PinnedBlock>& block) noexcept override {
        return plugin::guard([&] { block = std::make_unique<PinnedBlock>(Bytes(Bytes(), data)); });
    }
    bool is_pinned(const std::byte* /*data*/) noexcept override { return true; }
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
