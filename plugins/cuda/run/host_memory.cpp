#include "cuda/run/host_memory.hpp"

#include "cuda/driver/pinned_block.hpp"
#include "cuda/run/memory.hpp"
#include "cuda/run/queue.hpp"

namespace kiln::cuda {
namespace {

class PinnedMemory final : public plugin::PinnedMemory {
public:
    explicit PinnedMemory(const Context& context) : context_(context) {}

    plugin::Status allocate(std::size_t size,
                            std::unique_ptr<plugin::PinnedBlock>& block) noexcept override {
        return context_.run([&] { block = std::make_unique<PinnedBlock>(context_, size); });
    }

    plugin::Status start_write(plugin::Queue& queue, const std::byte* from, plugin::Memory& to,
                               std::size_t offset, std::size_t size) noexcept override {
        return context_.run([&] {
            context_.check(context_.driver.memcpy_to_device(address_of(to) + offset, from, size,
                                                            stream_of(queue)),
                           "cuMemcpyHtoDAsync");
        });
    }

    plugin::Status start_read(plugin::Queue& queue, plugin::Memory& from, std::size_t offset,
                              std::byte* to, std::size_t size) noexcept override {
        return context_.run([&] {
            context_.check(context_.driver.memcpy_to_host(to, address_of(from) + offset, size,
                                                          stream_of(queue)),
                           "cuMemcpyDtoHAsync");
        });
    }

private:
    const Context& context_;
};

} // namespace

std::unique_ptr<plugin::PinnedMemory> make_pinned_memory(const Context& context) {
    return std::make_unique<PinnedMemory>(context);
}

} // namespace kiln::cuda
