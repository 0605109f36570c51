#pragma once

#include "memory/buffer_state.hpp"

#include <kiln/rectangle.hpp>

namespace kiln::detail {

/// The bytes to move between two sides of these sizes: `area`, or everything if that is null. The
/// offsets count from the start of each side, and `row_size` is 0 if there is nothing to do. Throws
/// ArgumentError, which names the `action`, if it doesn't fit.
plugin::Transfer plan(std::string_view action, std::size_t from_size, std::size_t to_size,
                      std::size_t element_size, const Rectangle* area);

/// Throws ArgumentError unless the buffer is of the queue's device.
const BufferState& own_buffer(const QueueState& queue, const RawBuffer& raw,
                              std::string_view action);

/// Each queues one step that the backend takes as it is. The caller holds the turn.
void submit_copy(const QueueState& queue, const Allocation& from, const Allocation& to,
                 const plugin::Transfer& transfer);
void submit_fill(const QueueState& queue, const BufferState& buffer,
                 std::span<const std::byte> unit);

/// A part of `pattern` that the backend can repeat to fill the buffer; empty if there is none.
std::span<const std::byte> backend_pattern(const BufferState& buffer,
                                           std::span<const std::byte> pattern);
/// For any other pattern: some whole copies of it, which copies on the device can then double.
std::vector<std::byte> fill_seed(std::span<const std::byte> pattern, std::size_t buffer_size);

} // namespace kiln::detail
