#pragma once

#include "libraries/library.hpp"

#include <random>

namespace bench {

/// The shapes in each row of a sweep.
inline constexpr std::size_t sweep_shapes = 20;

/// The random choices and data for one shape of a sweep. They depend only on the seed, the row's
/// name and the shape's number.
class Draws {
public:
    Draws(const Setup& setup, const std::string& row, std::size_t shape);

    const kiln::Queue& queue() const noexcept { return queue_; }
    bool is_on_gpu() const { return queue_.device().type() == kiln::DeviceType::gpu; }

    /// The size that the shape should have. The shapes of a row are spread evenly, on a log scale,
    /// from 64 bytes to 1 GiB, or to 32 MiB on a CPU.
    std::size_t bytes() const noexcept { return bytes_; }
    /// From `least` to `most`, evenly on a log scale.
    std::size_t between(std::size_t least, std::size_t most);
    bool one_in(std::size_t cases) { return engine_() % cases == 0; }
    template <class T> T pick(std::initializer_list<T> choices) {
        return std::data(choices)[engine_() % choices.size()];
    }

    /// `count` elements, each an expression of its index `i`, of `u`, which is uniform in [0, 1),
    /// and of the `ulong` `n`.
    Bytes data(ElementKind type, std::size_t count, const std::string& expression,
               std::size_t n = 0);
    /// `size` bytes, each of which is `filling`.
    Bytes filled(std::size_t size, int filling) const;

private:
    kiln::Queue queue_;
    std::mt19937_64 engine_;
    std::size_t bytes_;
};

std::size_t size_of(ElementKind type);
const char* name_of(ElementKind type);

} // namespace bench
