#include "opencl/run/aliased_memory.hpp"

#include "opencl/run/memory.hpp"

#include <new>

namespace kiln::opencl {
namespace {

/// Points into an allocation, and keeps all of it alive.
using HostBytes = std::shared_ptr<std::byte>;

HostBytes allocate_host_bytes(std::size_t size) {
    constexpr std::align_val_t alignment{sizeof(cl_double16)};
    auto* const start = static_cast<std::byte*>(::operator new(size, alignment, std::nothrow));
    if (start == nullptr) {
        plugin::fail(ErrorCode::out_of_memory, "the host has too little memory");
    }
    return {start, [](std::byte* bytes) { ::operator delete(bytes, alignment); }};
}

OwnedMemory buffer_on(cl_context context, std::byte* bytes, std::size_t size) {
    return create<OwnedMemory>(clCreateBuffer, "clCreateBuffer", context,
                               cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR}, size,
                               static_cast<void*>(bytes));
}

class AliasedMemory final : public Memory {
public:
    AliasedMemory(cl_context context, HostBytes bytes, std::size_t size)
        : Memory(buffer_on(context, bytes.get(), size)), context_(context) {
        auto held = std::make_unique<HostBytes>(std::move(bytes));
        const auto let_go = [](cl_mem /*buffer*/, void* own) {
            delete static_cast<HostBytes*>(own);
        };
        check(clSetMemObjectDestructorCallback(handle(), let_go, held.get()),
              "clSetMemObjectDestructorCallback");
        bytes_ = held.release();
    }
    AliasedMemory(const AliasedMemory&) = delete;
    AliasedMemory& operator=(const AliasedMemory&) = delete;
    ~AliasedMemory() override {
        // The callback comes later, on another thread. If no queued work uses the buffer, the bytes
        // go now, since the next allocation may need them.
        cl_uint users = 0;
        clGetMemObjectInfo(handle(), CL_MEM_REFERENCE_COUNT, sizeof users, &users, nullptr);
        if (users == 1) {
            bytes_->reset();
        }
    }

    plugin::Status slice(std::size_t offset, std::size_t size,
                         std::unique_ptr<plugin::Memory>& slice) noexcept override {
        return plugin::guard([&] {
            slice = std::make_unique<AliasedMemory>(
                context_, HostBytes(*bytes_, bytes_->get() + offset), size);
        });
    }

private:
    cl_context context_;
    /// Belongs to the OpenCL buffer, which lives until the queued work on it is done.
    HostBytes* bytes_ = nullptr;
};

} // namespace

std::unique_ptr<plugin::Memory> allocate_aliased(const Context& context, std::size_t size) {
    return std::make_unique<AliasedMemory>(context.handle.get(), allocate_host_bytes(size), size);
}

} // namespace kiln::opencl
