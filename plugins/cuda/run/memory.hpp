#pragma once

#include "cuda/driver/releases.hpp"

#include <kiln/plugin/memory.hpp>

namespace kiln::cuda {

/// An address on the device. This class owns nothing: it serves for slices and for a program's
/// variables.
class Memory : public plugin::Memory {
public:
    /// For a slice, `whole` is the memory that it is part of.
    explicit Memory(CUdeviceptr address, Memory* whole = nullptr)
        : address_(address), whole_(whole != nullptr ? whole : this) {}

    CUdeviceptr address() const noexcept { return address_; }
    /// The address, for the application. It may use that on streams that Kiln doesn't know, so
    /// freeing the memory then waits for the whole device.
    CUdeviceptr share() const noexcept {
        whole_->is_shared_ = true;
        return address_;
    }

    std::size_t misalignment() const noexcept override { return address_ % 256; }

    plugin::Status slice(std::size_t offset, std::size_t /*size*/,
                         std::unique_ptr<plugin::Memory>& slice) noexcept override {
        return plugin::guard([&] { slice = std::make_unique<Memory>(address_ + offset, this); });
    }

protected:
    bool is_shared() const noexcept { return is_shared_; }

private:
    CUdeviceptr address_;
    Memory* whole_;
    std::atomic<bool> is_shared_ = false;
};

/// Memory that Kiln allocated. Releases frees it once no queued work can use it.
class Allocation final : public Memory {
public:
    /// The context must be current.
    Allocation(const Context& context, std::size_t size)
        : Memory(allocate(context, size)), context_(context) {}
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation() override {
        context_.release([&] {
            if (is_shared()) {
                context_.releases().free_when_idle(
                    [&driver = context_.driver, start = address()] { driver.mem_free(start); });
            } else {
                context_.releases().free_memory(address());
            }
        });
    }

private:
    static CUdeviceptr allocate(const Context& context, std::size_t size) {
        context.releases().collect();
        CUdeviceptr address = 0;
        context.check(context.driver.mem_alloc(&address, size), "cuMemAlloc");
        return address;
    }

    const Context& context_;
};

inline CUdeviceptr address_of(const plugin::Memory& memory) {
    return static_cast<const Memory&>(memory).address();
}

} // namespace kiln::cuda
