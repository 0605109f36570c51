#pragma once

#include <kiln/algorithms/element.hpp>
#include <kiln/algorithms/queue_or_graph.hpp>

namespace kiln::algorithms {

namespace detail {

/// Wide enough for the end of a range that covers all of a narrower T.
template <class T>
using Edge = std::conditional_t<
    type_of<T>.kind >= TypeKind::float16, std::conditional_t<sizeof(T) == 8, double, float>,
    std::conditional_t<type_of<T>.kind == TypeKind::uint64, std::uint64_t, std::int64_t>>;

template <class Edge>
void histogram(const QueueOrGraph& queue, const Elements& in, const Elements& counts, Edge low,
               Edge high);

} // namespace detail

/// Cuts the range from `low` up to, but without, `high` into bins of equal width, one for each of
/// `counts`, and sets those to the number of elements in each. NaNs and elements outside the range
/// are not counted. Integers are binned exactly. A floating element goes to the bin
/// `(x - low) * (bins / (high - low))`, computed in its type, or as a `float` for a `half`.
///
/// Throws ArgumentError if the range is empty or not finite, or if `Count` can't hold the size of
/// `in`.
template <ScalarElement T, IndexElement Count>
void histogram(const QueueOrGraph& queue, const Buffer<T>& in, const Buffer<Count>& counts,
               detail::Edge<T> low, detail::Edge<T> high) {
    detail::histogram(queue, in, counts, low, high);
}

} // namespace kiln::algorithms
