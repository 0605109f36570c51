#pragma once

#include <kiln/algorithms/element.hpp>

#include <cstdint>

namespace kiln::algorithms {

/// Random numbers by Philox4x32-10. Its key is the seed, and its counter is the block and then the
/// stream. Each call takes as many blocks of 128 bits as it needs, and moves `block` past them.
/// Threads that share a generator must use it on one queue.
struct Philox {
    std::uint64_t seed = 0;
    std::uint64_t stream = 0;
    std::uint64_t block = 0;

    /// The generator's own words, four to a block.
    void bits(const Queue& queue, const Buffer<std::uint32_t>& out);
    /// From `low` up to, but never at, `high`. Throws ArgumentError unless that is a finite range.
    template <Real T>
    void uniform(const Queue& queue, const Buffer<T>& out, std::type_identity_t<T> low = 0,
                 std::type_identity_t<T> high = 1);
    /// Throws ArgumentError unless both are finite and the deviation isn't negative.
    template <Real T>
    void normal(const Queue& queue, const Buffer<T>& out, std::type_identity_t<T> mean = 0,
                std::type_identity_t<T> deviation = 1);
};

} // namespace kiln::algorithms
