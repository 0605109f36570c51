#pragma once

#include <kiln/plugin/memory.hpp>

#include <cstdint>

namespace kiln::host {

/// Points to the first byte, and keeps alive what that is a part of. Queued work holds a copy.
using Bytes = std::shared_ptr<std::byte>;

inline Bytes advanced(const Bytes& bytes, std::size_t offset) {
    return {bytes, bytes.get() + offset};
}

/// A buffer, a slice of one, or a program's variable.
class Memory : public plugin::Memory {
public:
    explicit Memory(Bytes bytes) : bytes_(std::move(bytes)) {}

    const Bytes& bytes() const noexcept { return bytes_; }

    std::size_t misalignment() const noexcept override {
        return reinterpret_cast<std::uintptr_t>(bytes_.get()) % 256;
    }

    plugin::Status slice(std::size_t offset, std::size_t /*size*/,
                         std::unique_ptr<plugin::Memory>& slice) noexcept override {
        return plugin::guard([&] { slice = std::make_unique<Memory>(advanced(bytes_, offset)); });
    }

protected:
    void drop_bytes() noexcept { bytes_.reset(); }

private:
    Bytes bytes_;
};

inline const Bytes& bytes_of(const plugin::Memory& memory) {
    return static_cast<const Memory&>(memory).bytes();
}

} // namespace kiln::host
