#pragma once

#include <kiln/dynamic/any_buffer.hpp>

#include <optional>

namespace kiln::dynamic {

/// What a transfer reads or writes. It borrows what it is made from, for the length of a call.
class KILN_EXPORT Side {
public:
    Side(const AnyBuffer& buffer) : element_(buffer.element()), buffer_(&buffer.bytes()) {}
    Side(const Image& image) : image_(&image) {}
    /// `count` elements of ordinary memory, which can only be read through a `const` pointer.
    /// Throws ArgumentError if `data` is null and `count` isn't 0.
    Side(DataType element, const void* data, std::size_t count);
    Side(DataType element, void* data, std::size_t count);
    /// Pinned memory. Throws ArgumentError unless it makes whole elements.
    Side(DataType element, const HostBuffer<std::byte>& pinned);

private:
    friend struct detail::Untyped;

    DataType element_;
    std::span<const std::byte> host_;
    bool is_read_only_ = false;
    const HostBuffer<std::byte>* pinned_ = nullptr;
    const Buffer<std::byte>* buffer_ = nullptr;
    const Image* image_ = nullptr;
};

/// Does what a Queue's `upload`, `download` or `copy` does for those sides, or with pinned memory
/// its `upload_async` or `download_async`. Throws ArgumentError if both are the host's, or if their
/// elements differ. Bytes fit any type, and a box then counts the other side's elements.
KILN_EXPORT void copy(const Queue& queue, const Side& from, const Side& to,
                      const std::optional<Box>& box = {});

/// Does what `Queue::fill` does. For a buffer, `value` is first given to `convert`.
KILN_EXPORT void fill(const Queue& queue, const AnyBuffer& to, const Value& value,
                      const std::optional<Box>& box = {});
KILN_EXPORT void fill(const Queue& queue, const Image& to, const Value& value,
                      const std::optional<Box>& box = {});

/// Each adds that step to a graph.
KILN_EXPORT void copy(const Graph& graph, const AnyBuffer& from, const AnyBuffer& to);
KILN_EXPORT void fill(const Graph& graph, const AnyBuffer& to, const Value& value);

} // namespace kiln::dynamic
