// Checks the sizes of an algorithm's buffers, and copies an input that its output would overwrite.
#pragma once

#include "building_blocks/sizes.hpp"

#include <kiln/algorithms/element.hpp>
#include <kiln/algorithms/queue_or_graph.hpp>
#include <kiln/detail/overflow.hpp>
#include <kiln/detail/queue_turn.hpp>
#include <kiln/error.hpp>

namespace kiln::algorithms::detail {

/// An algorithm locks its queue with this from its first launch to its last. Otherwise two threads
/// that each scan one buffer in place would both sum it up before either had written to it.
[[nodiscard]] inline kiln::detail::QueueTurn take_turn(const QueueOrGraph& queue) {
    return kiln::detail::QueueTurn(queue.queue());
}

[[noreturn]] inline void refuse(std::string_view algorithm, const std::string& reason) {
    throw ArgumentError(ErrorCode::invalid_argument, std::string(algorithm) + ": " + reason);
}

inline std::string in_quotes(std::string_view name) { return '\'' + std::string(name) + '\''; }

/// Throws ArgumentError unless `count`, the size of the buffer `name`, is `rows` times `columns`.
inline void require_count(std::string_view algorithm, std::string_view name, std::size_t count,
                          std::size_t rows, std::size_t columns = 1) {
    if (std::size_t wanted = 0;
        kiln::detail::product_overflows(rows, columns, wanted) || count != wanted) {
        refuse(algorithm, in_quotes(name) + " has " + std::to_string(count) +
                              " elements, but needs " + std::to_string(rows) +
                              (columns != 1 ? " x " + std::to_string(columns) : ""));
    }
}

/// Throws ArgumentError unless the integers of the buffer `name` can hold `largest`.
inline void require_range(std::string_view algorithm, std::string_view name,
                          const Elements& integers, std::size_t largest) {
    const TypeKind kind = integers.element.type.kind;
    if ((kind == TypeKind::int32 && largest > INT32_MAX) ||
        (kind == TypeKind::uint32 && largest > UINT32_MAX)) {
        refuse(algorithm, in_quotes(name) + " needs integers of 64 bits, to hold up to " +
                              std::to_string(largest));
    }
}

/// Throws ArgumentError if two of an algorithm's outputs overlap.
inline void require_apart(std::string_view algorithm, std::initializer_list<Bytes> outputs) {
    for (const Bytes* first = outputs.begin(); first != outputs.end(); ++first) {
        for (const Bytes* second = outputs.begin(); second != first; ++second) {
            if (first->overlap(*second) != Overlap::none) {
                refuse(algorithm, "its outputs overlap each other");
            }
        }
    }
}

template <class T> Buffer<T> copy_of(const QueueOrGraph& queue, const Buffer<T>& buffer) {
    Buffer<T> copy = queue.allocate<T>(buffer.size());
    queue.copy(buffer, copy);
    return copy;
}

/// `in`, or a copy of it if writing one of the `outputs` would change it.
template <class T, class... Outputs>
Buffer<T> apart_from(const QueueOrGraph& queue, const Buffer<T>& in, const Outputs&... outputs) {
    return ((in.overlap(outputs) == Overlap::none) && ...) ? in : copy_of(queue, in);
}

/// Like `apart_from`, for a kernel that can work in place: only a partial overlap needs the copy.
template <class T>
Buffer<T> same_or_apart(const QueueOrGraph& queue, const Buffer<T>& in, const Buffer<T>& out) {
    return in.overlap(out) == Overlap::same ? out : apart_from(queue, in, out);
}

/// `in`, or a copy of it if its address is no multiple of `alignment`.
inline Bytes aligned_input(const QueueOrGraph& queue, const Bytes& in, std::size_t alignment) {
    return in.is_aligned(alignment) ? in : copy_of(queue, in);
}

/// The same for an output. If it takes a copy, `finish` puts that back.
class AlignedOutput {
public:
    AlignedOutput(const QueueOrGraph& queue, const Bytes& out, std::size_t alignment)
        : out_(out), aligned_(aligned_input(queue, out, alignment)) {}

    const Bytes& bytes() const noexcept { return aligned_; }
    void finish(const QueueOrGraph& queue) const {
        if (aligned_.raw() != out_.raw()) {
            queue.copy(aligned_, out_);
        }
    }

private:
    Bytes out_;
    Bytes aligned_;
};

} // namespace kiln::algorithms::detail
