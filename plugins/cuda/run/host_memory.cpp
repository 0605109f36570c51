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

/// The context must be current. The query fails for ordinary memory.
bool is_known_to_driver(const Context& context, const std::byte* data) {
    unsigned kind = 0;
    return context.driver.pointer_get_attribute(&kind, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                                reinterpret_cast<CUdeviceptr>(data)) ==
           CUDA_SUCCESS;
}

/// A pin on the application's memory. One that other code, or another device, has made is borrowed.
class RegisteredBlock final : public plugin::PinnedBlock {
public:
    /// The context must be current.
    RegisteredBlock(const Context& context, std::byte* data, std::size_t size)
        : context_(context), data_(data),
          is_borrowed_(is_known_to_driver(context, data) &&
                       is_known_to_driver(context, data + size - 1)) {
        if (!is_borrowed_) {
            context.check(context.driver.host_register(data, size, CU_MEMHOSTREGISTER_PORTABLE),
                          "cuMemHostRegister");
        }
    }
    RegisteredBlock(const RegisteredBlock&) = delete;
    RegisteredBlock& operator=(const RegisteredBlock&) = delete;
    /// Unlike a free, this can't be put off, since the application may reuse the address.
    ~RegisteredBlock() override {
        if (!is_borrowed_) {
            context_.release([&] { context_.driver.host_unregister(data_); });
        }
    }

    std::byte* data() noexcept override { return data_; }

private:
    const Context& context_;
    std::byte* data_;
    bool is_borrowed_;
};

class Pinning final : public plugin::Pinning {
public:
    explicit Pinning(const Context& context) : context_(context) {}

    plugin::Status pin(std::byte* data, std::size_t size,
                       std::unique_ptr<plugin::PinnedBlock>& block) noexcept override {
        return context_.run(
            [&] { block = std::make_unique<RegisteredBlock>(context_, data, size); });
    }

    bool is_pinned(const std::byte* data) noexcept override {
        bool is_known = false;
        static_cast<void>(context_.run([&] { is_known = is_known_to_driver(context_, data); }));
        return is_known;
    }

private:
    const Context& context_;
};

} // namespace

std::unique_ptr<plugin::Pinning> make_pinning(const Context& context) {
    return std::make_unique<Pinning>(context);
}

std::unique_ptr<plugin::PinnedMemory> make_pinned_memory(const Context& context) {
    return std::make_unique<PinnedMemory>(context);
}

} // namespace kiln::cuda
