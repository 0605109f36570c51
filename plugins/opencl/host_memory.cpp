#include "opencl/host_memory.hpp"

#include "opencl/memory.hpp"
#include "opencl/queue.hpp"

namespace kiln::opencl {
namespace {

std::byte* map_now(cl_command_queue queue, cl_mem memory, cl_map_flags flags, std::size_t offset,
                   std::size_t size) {
    cl_int result = CL_SUCCESS;
    void* const data = clEnqueueMapBuffer(queue, memory, CL_TRUE, flags, offset, size, 0, nullptr,
                                          nullptr, &result);
    check(result, "clEnqueueMapBuffer");
    return static_cast<std::byte*>(data);
}

plugin::Status unmap_now(cl_command_queue queue, cl_mem memory, std::byte* data) {
    plugin::Status status =
        status_of(clEnqueueUnmapMemObject(queue, memory, data, 0, nullptr, nullptr),
                  "clEnqueueUnmapMemObject");
    return status.ok() ? status_of(clFinish(queue), "clFinish") : std::move(status);
}

/// OpenCL's only way to pinned memory is a buffer in host memory that stays mapped.
class PinnedBlock final : public plugin::PinnedBlock {
public:
    PinnedBlock(const Context& context, std::size_t size)
        : queue_(create<OwnedQueue>(clCreateCommandQueue, "clCreateCommandQueue",
                                    context.handle.get(), context.device,
                                    cl_command_queue_properties{0})),
          memory_(create<OwnedMemory>(clCreateBuffer, "clCreateBuffer", context.handle.get(),
                                      cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR}, size,
                                      nullptr)),
          data_(map_now(queue_.get(), memory_.get(), CL_MAP_READ | CL_MAP_WRITE, 0, size)) {}
    PinnedBlock(const PinnedBlock&) = delete;
    PinnedBlock& operator=(const PinnedBlock&) = delete;
    ~PinnedBlock() override { static_cast<void>(unmap_now(queue_.get(), memory_.get(), data_)); }

    std::byte* data() noexcept override { return data_; }

private:
    OwnedQueue queue_;
    OwnedMemory memory_;
    std::byte* data_;
};

class PinnedMemory final : public plugin::PinnedMemory {
public:
    explicit PinnedMemory(const Context& context) : context_(context) {}

    plugin::Status allocate(std::size_t size,
                            std::unique_ptr<plugin::PinnedBlock>& block) noexcept override {
        return plugin::guard([&] { block = std::make_unique<PinnedBlock>(context_, size); });
    }

    plugin::Status start_write(plugin::Queue& queue, const std::byte* from, plugin::Memory& to,
                               std::size_t offset, std::size_t size) noexcept override {
        return status_of(clEnqueueWriteBuffer(command_queue_of(queue).use(), handle_of(to),
                                              CL_FALSE, offset, size, from, 0, nullptr, nullptr),
                         "clEnqueueWriteBuffer");
    }

    plugin::Status start_read(plugin::Queue& queue, plugin::Memory& from, std::size_t offset,
                              std::byte* to, std::size_t size) noexcept override {
        return status_of(clEnqueueReadBuffer(command_queue_of(queue).use(), handle_of(from),
                                             CL_FALSE, offset, size, to, 0, nullptr, nullptr),
                         "clEnqueueReadBuffer");
    }

private:
    const Context& context_;
};

class MappedMemory final : public plugin::MappedMemory {
public:
    plugin::Status map(plugin::Queue& queue, plugin::Memory& memory, std::size_t offset,
                       std::size_t size, bool reads, bool writes,
                       std::byte*& data) noexcept override {
        const cl_map_flags with_contents = writes ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_READ;
        return plugin::guard([&] {
            data = map_now(command_queue_of(queue).use(), handle_of(memory),
                           reads ? with_contents : CL_MAP_WRITE_INVALIDATE_REGION, offset, size);
        });
    }

    plugin::Status unmap(plugin::Queue& queue, plugin::Memory& memory,
                         std::byte* data) noexcept override {
        return unmap_now(command_queue_of(queue).use(), handle_of(memory), data);
    }
};

} // namespace

std::unique_ptr<plugin::PinnedMemory> make_pinned_memory(const Context& context) {
    return std::make_unique<PinnedMemory>(context);
}

std::unique_ptr<plugin::MappedMemory> make_mapped_memory() {
    return std::make_unique<MappedMemory>();
}

} // namespace kiln::opencl
