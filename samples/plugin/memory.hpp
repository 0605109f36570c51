#pragma once

#include <kiln/plugin/memory.hpp>

#include <new>

namespace serial {

namespace plugin = kiln::plugin;
using plugin::Status;

/// The device's memory is the host's heap. A slice borrows from its parent, which outlives it.
class Memory final : public plugin::Memory {
public:
    explicit Memory(std::size_t size)
        : data_(static_cast<std::byte*>(::operator new(size, alignment))), is_owner_(true) {}
    explicit Memory(std::byte* borrowed) : data_(borrowed) {}
    ~Memory() override { ::operator delete(is_owner_ ? data_ : nullptr, alignment); }

    static std::byte* data_of(plugin::Memory& memory) { return static_cast<Memory&>(memory).data_; }

    Status slice(std::size_t offset, std::size_t /*size*/,
                 std::unique_ptr<plugin::Memory>& slice) noexcept override {
        return plugin::guard([&] { slice = std::make_unique<Memory>(data_ + offset); });
    }

private:
    static constexpr std::align_val_t alignment{256};

    std::byte* data_;
    bool is_owner_ = false;
};

} // namespace serial
