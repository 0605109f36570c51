#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace kiln::c {

/// An array that one thread may grow while others read it with no lock, since no element ever
/// moves. It is a list of blocks, each twice as long as the one before.
template <class T> class StableArray {
public:
    std::uint32_t size() const noexcept { return size_.load(std::memory_order_acquire); }

    /// The element at `index`, or null if there is none.
    T* find(std::uint32_t index) noexcept { return index < size() ? &at(index) : nullptr; }

    /// Adds an element, which `prepare` gets before any reader can. Callers must take turns.
    template <class Prepare> std::uint32_t append(const Prepare& prepare) {
        const std::uint32_t index = size();
        const unsigned block = block_of(index);
        if (blocks_.at(block).empty()) {
            blocks_[block] = std::vector<T>(std::size_t{first_block} << block);
        }
        prepare(at(index));
        size_.store(index + 1, std::memory_order_release);
        return index;
    }

private:
    static constexpr std::uint32_t first_block = 64;

    static unsigned block_of(std::uint32_t index) noexcept {
        return static_cast<unsigned>(std::bit_width(index / first_block + 1)) - 1;
    }
    T& at(std::uint32_t index) noexcept {
        const unsigned block = block_of(index);
        return blocks_[block][index - first_block * ((1U << block) - 1)];
    }

    /// They hold just under 2^30 elements.
    std::array<std::vector<T>, 24> blocks_;
    std::atomic<std::uint32_t> size_ = 0;
};

} // namespace kiln::c
