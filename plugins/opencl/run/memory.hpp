#pragma once

#include "opencl/driver/api.hpp"

#include <kiln/plugin/memory.hpp>

#include <atomic>

namespace kiln::opencl {

class Memory : public plugin::Memory {
public:
    explicit Memory(OwnedMemory handle) : handle_(std::move(handle)) {}

    cl_mem handle() const noexcept { return handle_.get(); }
    /// Tells this memory from all other, even after a driver has reused its handle. It is never 0.
    std::uint64_t id() const noexcept { return id_; }

    plugin::Status slice(std::size_t offset, std::size_t size,
                         std::unique_ptr<plugin::Memory>& slice) noexcept override {
        return plugin::guard([&] {
            // Sub-buffers don't nest, and a buffer that the application gave may be one.
            auto* const parent = memory_info<cl_mem>(handle(), CL_MEM_ASSOCIATED_MEMOBJECT);
            const cl_buffer_region region{
                memory_info<std::size_t>(handle(), CL_MEM_OFFSET) + offset, size};
            slice = std::make_unique<Memory>(create<OwnedMemory>(
                clCreateSubBuffer, "clCreateSubBuffer", parent != nullptr ? parent : handle(),
                cl_mem_flags{0}, cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region));
        });
    }

private:
    static inline std::atomic<std::uint64_t> last_id = 0;

    OwnedMemory handle_;
    std::uint64_t id_ = ++last_id;
};

inline cl_mem handle_of(plugin::Memory& memory) { return static_cast<Memory&>(memory).handle(); }

} // namespace kiln::opencl
