#pragma once

#include <kiln/detail/handle.hpp>
#include <kiln/export.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace kiln {

/// What a buffer can hold: anything whose bytes mean the same on the device.
template <class T>
concept Storable = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> &&
                   !std::is_const_v<T> && !std::is_array_v<T>;

/// Whether two buffers share no byte, some, or all.
enum class Overlap : std::uint8_t { none, partial, same };

namespace detail {

struct BufferState;

/// Throws ArgumentError unless `size` elements have `count` from `first` on.
KILN_EXPORT void require_slice(std::size_t first, std::size_t count, std::size_t size);

/// A run of device bytes; the untyped half of Buffer.
class KILN_EXPORT RawBuffer : public Handle<const BufferState> {
public:
    std::size_t size() const noexcept;
    RawBuffer slice(std::size_t first, std::size_t count, std::size_t element_size) const;
    void require_whole_elements(std::size_t element_size) const;
    Overlap overlap(const RawBuffer& other) const noexcept;
    bool is_aligned(std::size_t alignment) const noexcept;
};

} // namespace detail

/// Device memory holding `size()` elements. Copies of the handle, and slices, share that memory.
template <Storable T> class Buffer {
public:
    using value_type = T;

    /// An empty buffer, which passes to a kernel as a null pointer.
    Buffer() = default;
    explicit Buffer(detail::RawBuffer raw) : raw_(std::move(raw)) {}

    std::size_t size() const noexcept { return raw_.size() / sizeof(T); }
    std::size_t size_bytes() const noexcept { return raw_.size(); }
    bool empty() const noexcept { return !raw_; }

    /// The `count` elements from `first` on. Throws ArgumentError if they aren't all there.
    Buffer slice(std::size_t first, std::size_t count) const {
        return Buffer(raw_.slice(first, count, sizeof(T)));
    }
    /// The elements from `first` to the end.
    Buffer slice(std::size_t first) const {
        return slice(first, first < size() ? size() - first : 0);
    }

    /// The same bytes as another type. Throws ArgumentError unless they make whole elements.
    template <Storable U> Buffer<U> as() const {
        raw_.require_whole_elements(sizeof(U));
        return Buffer<U>(raw_);
    }

    template <class U> Overlap overlap(const Buffer<U>& other) const noexcept {
        return raw_.overlap(other.raw());
    }

    /// Whether it starts at a multiple of so many bytes: a power of two up to 256, or
    /// `slice_alignment`.
    bool is_aligned(std::size_t alignment) const noexcept { return raw_.is_aligned(alignment); }

    const detail::RawBuffer& raw() const noexcept { return raw_; }

private:
    detail::RawBuffer raw_;
};

} // namespace kiln
