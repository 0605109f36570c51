#include "opencl/run/queue.hpp"

#include "opencl/run/event.hpp"
#include "opencl/run/kernel.hpp"
#include "opencl/run/memory.hpp"

namespace kiln::opencl {
namespace {

using plugin::Status;
using plugin::Transfer;
using Triple = std::array<std::size_t, 3>;

/// A transfer as the clEnqueue...Rect calls take it. Drivers refuse an x beyond the pitch, so each
/// offset is split into x and y.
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

/// Calls `move_part`, which throws a Failure, to move the bytes. NVIDIA's driver refuses a
/// rectangle unless the buffer has all of its last row's pitch, so that row then goes by itself.
template <class Move> Status in_one_or_two_parts(const Transfer& transfer, const Move& move_part) {
    const auto move = [&](const Transfer& part) { return plugin::guard([&] { move_part(part); }); };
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
        : context_(context), queue_(context, std::move(foreign)) {}

    CommandQueue& command_queue() noexcept { return queue_; }

    Status launch(plugin::Kernel& kernel, const plugin::Launch& launch) noexcept override {
        return static_cast<Kernel&>(kernel).enqueue(queue_, number_, launch);
    }

    Status write(const std::byte* from, plugin::Memory& to,
                 const Transfer& transfer) noexcept override {
        return in_one_or_two_parts(transfer,
                                   [&](const Transfer& part) { write_part(from, to, part); });
    }

    Status read(plugin::Memory& from, std::byte* to, const Transfer& transfer) noexcept override {
        return in_one_or_two_parts(transfer,
                                   [&](const Transfer& part) { read_part(from, to, part); });
    }

    Status copy(plugin::Memory& from, plugin::Memory& to,
                const Transfer& transfer) noexcept override {
        if (context_.quirks.fails_past_2_gib() && FarMoves::is_far(transfer)) {
            return plugin::guard(
                [&] { context_.far_moves.copy(queue_, handle_of(from), handle_of(to), transfer); });
        }
        return in_one_or_two_parts(transfer,
                                   [&](const Transfer& part) { copy_part(from, to, part); });
    }

    Status fill(plugin::Memory& to, std::size_t offset, std::size_t size,
                std::span<const std::byte> pattern) noexcept override {
        if (context_.quirks.fails_past_2_gib() && FarMoves::is_far(offset, size)) {
            return plugin::guard(
                [&] { context_.far_moves.fill(queue_, handle_of(to), offset, size, pattern); });
        }
        const auto command = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueFillBuffer(own, handle_of(to), pattern.data(), pattern.size(), offset,
                                       size, 0, nullptr, event);
        };
        return plugin::guard([&] { queue_.enqueue("clEnqueueFillBuffer", command); });
    }

    Status record(std::unique_ptr<plugin::Event>& event) noexcept override {
        return plugin::guard([&] { event = std::make_unique<Event>(queue_.mark()); });
    }

    Status wait(plugin::Event& event) noexcept override {
        cl_event point = event_of(event);
        // A barrier keeps time no better than a marker, so it gets no event.
        const auto command = [&](cl_command_queue own, cl_event* /*event*/) {
            return clEnqueueBarrierWithWaitList(own, 1, &point, nullptr);
        };
        return plugin::guard([&] { queue_.enqueue("clEnqueueBarrierWithWaitList", command); });
    }

    Status finish() noexcept override {
        return plugin::guard([&] { queue_.finish(); });
    }

private:
    void write_part(const std::byte* from, plugin::Memory& to, const Transfer& transfer) {
        from += transfer.from_offset;
        const auto row = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueWriteBuffer(own, handle_of(to), CL_TRUE, transfer.to_offset,
                                        transfer.row_size, from, 0, nullptr, event);
        };
        const auto rows = [&](cl_command_queue own, cl_event* event) {
            const Rect rect(transfer);
            return clEnqueueWriteBufferRect(own, handle_of(to), CL_TRUE, rect.to.data(),
                                            origin.data(), rect.region.data(), transfer.to_pitch, 0,
                                            transfer.from_pitch, 0, from, 0, nullptr, event);
        };
        transfer.rows == 1 ? queue_.enqueue_blocking("clEnqueueWriteBuffer", row)
                           : queue_.enqueue_blocking("clEnqueueWriteBufferRect", rows);
    }

    void read_part(plugin::Memory& from, std::byte* to, const Transfer& transfer) {
        to += transfer.to_offset;
        const auto row = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueReadBuffer(own, handle_of(from), CL_TRUE, transfer.from_offset,
                                       transfer.row_size, to, 0, nullptr, event);
        };
        const auto rows = [&](cl_command_queue own, cl_event* event) {
            const Rect rect(transfer);
            return clEnqueueReadBufferRect(own, handle_of(from), CL_TRUE, rect.from.data(),
                                           origin.data(), rect.region.data(), transfer.from_pitch,
                                           0, transfer.to_pitch, 0, to, 0, nullptr, event);
        };
        transfer.rows == 1 ? queue_.enqueue_blocking("clEnqueueReadBuffer", row)
                           : queue_.enqueue_blocking("clEnqueueReadBufferRect", rows);
    }

    void copy_part(plugin::Memory& from, plugin::Memory& to, const Transfer& transfer) {
        const auto row = [&](cl_command_queue own, cl_event* event) {
            return clEnqueueCopyBuffer(own, handle_of(from), handle_of(to), transfer.from_offset,
                                       transfer.to_offset, transfer.row_size, 0, nullptr, event);
        };
        const auto rows = [&](cl_command_queue own, cl_event* event) {
            const Rect rect(transfer);
            return clEnqueueCopyBufferRect(own, handle_of(from), handle_of(to), rect.from.data(),
                                           rect.to.data(), rect.region.data(), transfer.from_pitch,
                                           0, transfer.to_pitch, 0, 0, nullptr, event);
        };
        transfer.rows == 1 ? queue_.enqueue("clEnqueueCopyBuffer", row)
                           : queue_.enqueue("clEnqueueCopyBufferRect", rows);
    }

    static inline std::atomic<std::size_t> queues_made = 0;

    const Context& context_;
    CommandQueue queue_;
    /// See Kernel::enqueue.
    std::size_t number_ = queues_made++;
};

} // namespace

std::unique_ptr<plugin::Queue> make_queue(const Context& context) {
    return std::make_unique<Queue>(context);
}

std::unique_ptr<plugin::Queue> make_queue(const Context& context, OwnedQueue handle) {
    return std::make_unique<Queue>(context, std::move(handle));
}

CommandQueue& command_queue_of(plugin::Queue& queue) {
    return static_cast<Queue&>(queue).command_queue();
}

} // namespace kiln::opencl
