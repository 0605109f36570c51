#pragma once

#include "cuda/context.hpp"

#include <kiln/plugin/memory.hpp>

namespace kiln::cuda {

/// An address on the device. By itself it is a slice, and owns nothing.
class Memory : public plugin::Memory {
public:
    explicit Memory(CUdeviceptr address) : address_(address) {}

    CUdeviceptr address() const noexcept { return address_; }

    std::size_t misalignment() const noexcept override { return address_ % 256; }

    plugin::Status slice(std::size_t offset, std::size_t /*size*/,
                         std::unique_ptr<plugin::Memory>& slice) noexcept override {
        return plugin::guard([&] { slice = std::make_unique<Memory>(address_ + offset); });
    }

private:
    CUdeviceptr address_;
};

class Allocation final : public Memory {
public:
    /// The context must be current.
    Allocation(const Context& context, std::size_t size)
        : Memory(allocate(context, size)), context_(context) {}
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation() override {
        context_.release([&] {
            // cuMemFree waits for queued work in practice, but doesn't promise to.
            context_.driver.ctx_synchronize();
            context_.driver.mem_free(address());
        });
    }

private:
    static CUdeviceptr allocate(const Context& context, std::size_t size) {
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
