#include "opencl/queue.hpp"

#include "opencl/kernel.hpp"
#include "opencl/memory.hpp"

namespace kiln::opencl {
namespace {

using plugin::Status;
using plugin::Transfer;
using Triple = std::array<std::size_t, 3>;

class Event final : public plugin::Event {
public:
    explicit Event(OwnedEvent handle) : handle_(std::move(handle)) {}

    cl_event handle() const noexcept { return handle_.get(); }

    Status query(bool& done) noexcept override {
        return plugin::guard([&] {
            const auto state = opencl::query<cl_int>(
                clGetEventInfo, handle(), cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS});
            check(std::min(state, CL_SUCCESS), "the queued work");
            done = state == CL_COMPLETE;
        });
    }

    Status wait() noexcept override {
        cl_event event = handle();
        return status_of(clWaitForEvents(1, &event), "clWaitForEvents");
    }

    Status seconds_since(plugin::Event& start, double& seconds) noexcept override {
        return plugin::guard([&] {
            const auto nanoseconds =
                static_cast<std::int64_t>(time() - static_cast<Event&>(start).time());
            seconds = static_cast<double>(nanoseconds) * 1e-9;
        });
    }

private:
    cl_ulong time() const {
        return opencl::query<cl_ulong>(clGetEventProfilingInfo, handle(),
                                       cl_profiling_info{CL_PROFILING_COMMAND_END});
    }

    OwnedEvent handle_;
};

/// A transfer as the Rect calls take it. Drivers check x against the pitch, so it is split off.
struct Rect {
    explicit Rect(const Transfer& transfer)
        : from{transfer.from_offset % transfer.from_pitch,
               transfer.from_offset / transfer.from_pitch, 0},
          to{transfer.to_offset % transfer.to_pitch, transfer.to_offset / transfer.to_pitch, 0},
          region{transfer.row_size, transfer.rows, 1} {}

    Triple from;
    Triple to;
    Triple region;
};

constexpr Triple origin{};

/// Calls `move` for the transfer. NVIDIA's driver refuses a rectangle unless the buffer has all of
/// its last row's pitch, so that row then goes by itself.
template <class Move> Status in_one_or_two_parts(const Transfer& transfer, const Move& move) {
    Status status = move(transfer);
    if (status.ok() || transfer.rows == 1 || status.failure().native_code != CL_INVALID_VALUE) {
        return status;
    }
    Transfer part = transfer;
    part.rows = transfer.rows - 1;
    status = move(part);
    part.from_offset += part.rows * transfer.from_pitch;
    part.to_offset += part.rows * transfer.to_pitch;
    part.rows = 1;
    return status.ok() ? move(part) : std::move(status);
}

class Queue final : public plugin::Queue {
public:
    explicit Queue(const Context& context) : context_(context), queue_(context) {}
    Queue(const Context& context, OwnedQueue foreign)
        : context_(context), queue_(std::move(foreign)) {}

    CommandQueue& command_queue() noexcept { return queue_; }

    Status launch(plugin::Kernel& kernel, const plugin::Launch& launch) noexcept override {
        return static_cast<Kernel&>(kernel).enqueue(queue_.use(), lane_, launch);
    }

    Status write(const std::byte* from, plugin::Memory& to,
                 const Transfer& transfer) noexcept override {
        return in_one_or_two_parts(
            transfer, [&](const Transfer& part) { return write_part(from, to, part); });
    }

    Status read(plugin::Memory& from, std::byte* to, const Transfer& transfer) noexcept override {
        return in_one_or_two_parts(transfer,
                                   [&](const Transfer& part) { return read_part(from, to, part); });
    }

    Status copy(plugin::Memory& from, plugin::Memory& to,
                const Transfer& transfer) noexcept override {
        if (context_.quirks.has_narrow_moves() && FarMoves::is_far(transfer)) {
            return plugin::guard([&] {
                context_.far_moves.copy(queue_.use(), handle_of(from), handle_of(to), transfer);
            });
        }
        return in_one_or_two_parts(transfer,
                                   [&](const Transfer& part) { return copy_part(from, to, part); });
    }

    Status fill(plugin::Memory& to, std::size_t offset, std::size_t size,
                std::span<const std::byte> pattern) noexcept override {
        if (context_.quirks.has_narrow_moves() && FarMoves::is_far(offset, size)) {
            return plugin::guard([&] {
                context_.far_moves.fill(queue_.use(), handle_of(to), offset, size, pattern);
            });
        }
        return status_of(clEnqueueFillBuffer(queue_.use(), handle_of(to), pattern.data(),
                                             pattern.size(), offset, size, 0, nullptr, nullptr),
                         "clEnqueueFillBuffer");
    }

    Status record(std::unique_ptr<plugin::Event>& event) noexcept override {
        return plugin::guard([&] {
            cl_command_queue handle = queue_.with_profiling();
            cl_event marker = nullptr;
            check(clEnqueueMarkerWithWaitList(handle, 0, nullptr, &marker),
                  "clEnqueueMarkerWithWaitList");
            event = std::make_unique<Event>(OwnedEvent(marker));
            check(clFlush(handle), "clFlush");
        });
    }

    Status wait(plugin::Event& event) noexcept override {
        cl_event point = static_cast<Event&>(event).handle();
        return status_of(clEnqueueBarrierWithWaitList(queue_.use(), 1, &point, nullptr),
                         "clEnqueueBarrierWithWaitList");
    }

    Status finish() noexcept override { return status_of(clFinish(queue_.use()), "clFinish"); }

private:
    Status write_part(const std::byte* from, plugin::Memory& to, const Transfer& transfer) {
        from += transfer.from_offset;
        if (transfer.rows == 1) {
            return status_of(clEnqueueWriteBuffer(queue_.use(), handle_of(to), CL_TRUE,
                                                  transfer.to_offset, transfer.row_size, from, 0,
                                                  nullptr, nullptr),
                             "clEnqueueWriteBuffer");
        }
        const Rect rect(transfer);
        return status_of(clEnqueueWriteBufferRect(queue_.use(), handle_of(to), CL_TRUE,
                                                  rect.to.data(), origin.data(), rect.region.data(),
                                                  transfer.to_pitch, 0, transfer.from_pitch, 0,
                                                  from, 0, nullptr, nullptr),
                         "clEnqueueWriteBufferRect");
    }

    Status read_part(plugin::Memory& from, std::byte* to, const Transfer& transfer) {
        to += transfer.to_offset;
        if (transfer.rows == 1) {
            return status_of(clEnqueueReadBuffer(queue_.use(), handle_of(from), CL_TRUE,
                                                 transfer.from_offset, transfer.row_size, to, 0,
                                                 nullptr, nullptr),
                             "clEnqueueReadBuffer");
        }
        const Rect rect(transfer);
        return status_of(clEnqueueReadBufferRect(queue_.use(), handle_of(from), CL_TRUE,
                                                 rect.from.data(), origin.data(),
                                                 rect.region.data(), transfer.from_pitch, 0,
                                                 transfer.to_pitch, 0, to, 0, nullptr, nullptr),
                         "clEnqueueReadBufferRect");
    }

    Status copy_part(plugin::Memory& from, plugin::Memory& to, const Transfer& transfer) {
        if (transfer.rows == 1) {
            return status_of(clEnqueueCopyBuffer(queue_.use(), handle_of(from), handle_of(to),
                                                 transfer.from_offset, transfer.to_offset,
                                                 transfer.row_size, 0, nullptr, nullptr),
                             "clEnqueueCopyBuffer");
        }
        const Rect rect(transfer);
        return status_of(clEnqueueCopyBufferRect(queue_.use(), handle_of(from), handle_of(to),
                                                 rect.from.data(), rect.to.data(),
                                                 rect.region.data(), transfer.from_pitch, 0,
                                                 transfer.to_pitch, 0, 0, nullptr, nullptr),
                         "clEnqueueCopyBufferRect");
    }

    static inline std::atomic<std::size_t> lanes = 0;

    const Context& context_;
    CommandQueue queue_;
    std::size_t lane_ = lanes++;
};

} // namespace

std::unique_ptr<plugin::Queue> make_queue(const Context& context) {
    return std::make_unique<Queue>(context);
}

std::unique_ptr<plugin::Queue> make_queue(const Context& context, OwnedQueue handle) {
    return std::make_unique<Queue>(context, std::move(handle));
}

cl_event event_of(plugin::Event& event) { return static_cast<Event&>(event).handle(); }

CommandQueue& command_queue_of(plugin::Queue& queue) {
    return static_cast<Queue&>(queue).command_queue();
}

} // namespace kiln::opencl
