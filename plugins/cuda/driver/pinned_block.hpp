#pragma once

#include "cuda/driver/releases.hpp"

#include <kiln/plugin/host_memory.hpp>

namespace kiln::cuda {

/// Owns page-locked host memory, which the GPU can copy to and from at the bus's full rate.
class PinnedBlock final : public plugin::PinnedBlock {
public:
    /// The context must be current.
    PinnedBlock(const Context& context, std::size_t size) : context_(context) {
        context.check(context.driver.host_alloc(&data_, size, 0), "cuMemHostAlloc");
    }
    PinnedBlock(const PinnedBlock&) = delete;
    PinnedBlock& operator=(const PinnedBlock&) = delete;
    ~PinnedBlock() override {
        context_.release([&] {
            context_.releases().free_when_idle(
                [&driver = context_.driver, data = data_] { driver.host_free(data); });
        });
    }

    std::byte* data() noexcept override { return static_cast<std::byte*>(data_); }

private:
    const Context& context_;
    void* data_ = nullptr;
};

} // namespace kiln::cuda
