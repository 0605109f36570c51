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

/// The driver holds on to `bytes` until no queued work uses the buffer.
OwnedMemory buffer_on(cl_context context, const HostBytes& bytes, std::size_t size) {
    auto buffer = create<OwnedMemory>(clCreateBuffer, "clCreateBuffer", context,
                                      cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR}, size,
                                      static_cast<void*>(bytes.get()));
    auto held = std::make_unique<HostBytes>(bytes);
    const auto let_go = [](cl_mem /*buffer*/, void* kept) { delete static_cast<HostBytes*>(kept); };
    check(clSetMemObjectDestructorCallback(buffer.get(), let_go, held.get()),
          "clSetMemObjectDestructorCallback");
    static_cast<void>(held.release());
    return buffer;
}

class AliasedMemory final : public Memory {
public:
    AliasedMemory(cl_context context, HostBytes bytes, std::size_t size)
        : Memory(buffer_on(context, bytes, size)), context_(context), bytes_(std::move(bytes)) {}

    plugin::Status slice(std::size_t offset, std::size_t size,
                         std::unique_ptr<plugin::Memory>& slice) noexcept override {
        return plugin::guard([&] {
            slice = std::make_unique<AliasedMemory>(context_,
                                                    HostBytes(bytes_, bytes_.get() + offset), size);
        });
    }

private:
    cl_context context_;
    HostBytes bytes_;
};

} // namespace

std::unique_ptr<plugin::Memory> allocate_aliased(const Context& context, std::size_t size) {
    return std::make_unique<AliasedMemory>(context.handle.get(), allocate_host_bytes(size), size);
}

} // namespace kiln::opencl
