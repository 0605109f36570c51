#pragma once

#include <kiln/algorithms/element.hpp>
#include <kiln/algorithms/queue_or_graph.hpp>

#include <cstdint>

namespace kiln::algorithms {

/// A counter-based random number generator, Philox4x32-10. It computes each block of 128 bits from
/// `seed`, `stream` and the block's number alone, so the bits are the same on every device. Threads
/// that share a generator must use it on one queue. A graph gives the same numbers at each replay.
struct Philox {
    /// Philox's key.
    std::uint64_t seed = 0;
    /// The high half of Philox's counter. Each stream is a sequence of its own.
    std::uint64_t stream = 0;
    /// The low half: the next block's number. Each call advances it past the blocks that it used.
    std::uint64_t block = 0;

    /// Fills `out` with the raw bits, four words from each block.
    void bits(const QueueOrGraph& queue, const Buffer<std::uint32_t>& out);
    /// Fills `out` with numbers in [low, high). Throws ArgumentError if that range is empty or not
    /// finite.
    template <Real T>
    void uniform(const QueueOrGraph& queue, const Buffer<T>& out, std::type_identity_t<T> low = 0,
                 std::type_identity_t<T> high = 1);
    /// Fills `out` with normally distributed numbers. Throws ArgumentError unless `mean` and
    /// `deviation` are finite and the deviation isn't negative.
    template <Real T>
    void normal(const QueueOrGraph& queue, const Buffer<T>& out, std::type_identity_t<T> mean = 0,
                std::type_identity_t<T> deviation = 1);
};

} // namespace kiln::algorithms
