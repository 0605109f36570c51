#include "opencl/run/host_memory.hpp"

#include "opencl/run/memory.hpp"
#include "opencl/run/queue.hpp"

namespace kiln::opencl {
namespace {

std::byte* map_now(CommandQueue& queue, cl_mem memory, cl_map_flags flags, std::size_t offset,
                   std::size_t size) {
    void* data = nullptr;
    queue.enqueue_blocking("clEnqueueMapBuffer", [&](cl_command_queue own, cl_event* event) {
        cl_int result = CL_SUCCESS;
        data = clEnqueueMapBuffer(own, memory, CL_TRUE, flags, offset, size, 0, nullptr, event,
                                  &result);
        return result;
    });
    return static_cast<std::byte*>(data);
}

plugin::Status unmap_now(CommandQueue& queue, cl_mem memory, std::byte* data) {
    return plugin::guard([&] {
        queue.enqueue("clEnqueueUnmapMemObject", [&](cl_command_queue own, cl_event* event) {
            return clEnqueueUnmapMemObject(own, memory, data, 0, nullptr, event);
        });
        queue.finish();
    });
}

/// OpenCL's only way to pinned memory is a buffer in host memory that stays mapped.
class PinnedBlock final : public plugin::PinnedBlock {
public:
    PinnedBlock(const Context& context, std::size_t size)
        : queue_(context),
          memory_(create<OwnedMemory>(clCreateBuffer, "clCreateBuffer", context.handle.get(),
                                      cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR}, size,
                                      nullptr)),
          data_(map_now(queue_, memory_.get(), CL_MAP_READ | CL_MAP_WRITE, 0, size)) {}
    PinnedBlock(const PinnedBlock&) = delete;
    PinnedBlock& operator=(const PinnedBlock&) = delete;
    ~PinnedBlock() override { static_cast<void>(unmap_now(queue_, memory_.get(), data_)); }

    std::byte* data() noexcept override { return data_; }

private:
    CommandQueue queue_;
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
        const auto write = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueWriteBuffer(own, handle_of(to), CL_FALSE, offset, size, from, 0,
                                        nullptr, event);
        };
        return plugin::guard(
            [&] { command_queue_of(queue).enqueue("clEnqueueWriteBuffer", write); });
    }

    plugin::Status start_read(plugin::Queue& queue, plugin::Memory& from, std::size_t offset,
                              std::byte* to, std::size_t size) noexcept override {
        const auto read = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueReadBuffer(own, handle_of(from), CL_FALSE, offset, size, to, 0, nullptr,
                                       event);
        };
        return plugin::guard([&] { command_queue_of(queue).enqueue("clEnqueueReadBuffer", read); });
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
            data = map_now(command_queue_of(queue), handle_of(memory),
                           reads ? with_contents : CL_MAP_WRITE_INVALIDATE_REGION, offset, size);
        });
    }

    plugin::Status unmap(plugin::Queue& queue, plugin::Memory& memory,
                         std::byte* data) noexcept override {
        return unmap_now(command_queue_of(queue), handle_of(memory), data);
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
