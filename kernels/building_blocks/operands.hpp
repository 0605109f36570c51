// Checks the sizes of an algorithm's buffers, and copies an input that its output would overwrite.
#pragma once

#include <kiln/detail/queue_turn.hpp>
#include <kiln/device.hpp>
#include <kiln/error.hpp>

namespace kiln::algorithms::detail {

/// An algorithm locks its queue with this from its first launch to its last. Otherwise two threads
/// that each scan one buffer in place would both sum it up before either had written to it.
using kiln::detail::take_turn;

[[noreturn]] inline void refuse(const std::string& algorithm, const std::string& reason) {
    throw ArgumentError(ErrorCode::invalid_argument, algorithm + ": " + reason);
}

/// Throws ArgumentError unless `count`, the size of the buffer `name`, is `rows` times `columns`.
inline void require_count(const std::string& algorithm, const std::string& name, std::size_t count,
                          std::size_t rows, std::size_t columns = 1) {
    if (std::size_t wanted = 0; __builtin_mul_overflow(rows, columns, &wanted) || count != wanted) {
        refuse(algorithm, "'" + name + "' has " + std::to_string(count) + " elements, but needs " +
                              std::to_string(rows) +
                              (columns != 1 ? " x " + std::to_string(columns) : ""));
    }
}

template <class T> Buffer<T> copy_of(const Queue& queue, const Buffer<T>& buffer) {
    Buffer<T> copy = queue.allocate<T>(buffer.size());
    queue.copy(buffer, copy);
    return copy;
}

/// `in`, or a copy of it if writing `out` would change it.
template <class T>
Buffer<T> apart_from(const Queue& queue, const Buffer<T>& in, const Buffer<T>& out) {
    return in.overlap(out) == Overlap::none ? in : copy_of(queue, in);
}

/// Like `apart_from`, for a kernel that can work in place: only a partial overlap needs the copy.
template <class T>
Buffer<T> same_or_apart(const Queue& queue, const Buffer<T>& in, const Buffer<T>& out) {
    return in.overlap(out) == Overlap::same ? out : apart_from(queue, in, out);
}

} // namespace kiln::algorithms::detail
