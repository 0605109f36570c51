#pragma once

#include "host/run/memory.hpp"

#include <kiln/plugin/native_handles.hpp>

#include <bit>
#include <future>

namespace kiln::host {

/// The handle of memory is its address. Nothing else has one here.
class NativeHandles final : public plugin::NativeHandles {
public:
    Handle device() noexcept override { return 0; }
    Handle context() noexcept override { return 0; }
    Handle queue(plugin::Queue& /*queue*/) noexcept override { return 0; }
    Handle event(plugin::Event& /*event*/) noexcept override { return 0; }
    Handle memory(plugin::Memory& memory) noexcept override {
        return std::bit_cast<Handle>(bytes_of(memory).get());
    }

    plugin::Status use_context(Handle /*context*/) noexcept override { return refusal("contexts"); }
    plugin::Status wrap_queue(Handle /*handle*/,
                              std::unique_ptr<plugin::Queue>& /*queue*/) noexcept override {
        return refusal("queues");
    }
    plugin::Status wrap_memory(Handle handle, std::size_t /*size*/,
                               std::unique_ptr<plugin::Memory>& memory) noexcept override {
        if (handle == 0) {
            return refusal("memory at a null pointer");
        }
        return plugin::guard([&] {
            const auto release = std::make_shared<std::promise<void>>();
            Bytes bytes(std::bit_cast<std::byte*>(handle),
                        [release](std::byte* /*first*/) { release->set_value(); });
            memory = std::make_unique<BorrowedMemory>(std::move(bytes), release->get_future());
        });
    }

private:
    /// The application may free its memory as soon as this object is gone. So the destructor waits
    /// until the queued work has dropped its copies of the Bytes.
    class BorrowedMemory final : public Memory {
    public:
        BorrowedMemory(Bytes bytes, std::future<void> released)
            : Memory(std::move(bytes)), released_(std::move(released)) {}
        BorrowedMemory(const BorrowedMemory&) = delete;
        BorrowedMemory& operator=(const BorrowedMemory&) = delete;
        ~BorrowedMemory() override {
            drop_bytes();
            released_.wait();
        }

    private:
        std::future<void> released_;
    };

    static plugin::Status refusal(const std::string& what) {
        return plugin::Failure{.code = ErrorCode::invalid_argument,
                               .message = "the host backend takes no " + what};
    }
};

} // namespace kiln::host
