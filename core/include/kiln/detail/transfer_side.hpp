#pragma once

#include <kiln/host_buffer.hpp>
#include <kiln/image.hpp>
#include <kiln/type.hpp>

#include <span>
#include <type_traits>

namespace kiln::detail {

/// The element type that is checked against an image's format. Bytes fit any format.
template <class T>
inline constexpr Type pixel_part = std::is_same_v<T, std::byte> ? Type{TypeKind::none} : type_of<T>;

/// What a transfer reads or writes, borrowed for the call. With no pointer set, it is `host`.
struct TransferSide {
    /// Ordinary memory. It is only written where the caller gave it as writable.
    std::span<const std::byte> host{};
    const RawHostBuffer* pinned = nullptr;
    const RawBuffer* buffer = nullptr;
    const Image* image = nullptr;
    std::size_t element_size = 1;
    /// Only read if the other side is an image.
    Type element{};
};

template <class T, std::size_t Size> TransferSide side_of(std::span<T, Size> host) {
    return {.host = std::as_bytes(host),
            .element_size = sizeof(T),
            .element = pixel_part<std::remove_const_t<T>>};
}
template <class T> TransferSide side_of(const HostBuffer<T>& pinned) {
    return {.pinned = &pinned.raw(), .element_size = sizeof(T), .element = pixel_part<T>};
}
template <class T> TransferSide side_of(const Buffer<T>& buffer) {
    return {.buffer = &buffer.raw(), .element_size = sizeof(T), .element = pixel_part<T>};
}
inline TransferSide side_of(const Image& image) { return {.image = &image}; }

} // namespace kiln::detail
