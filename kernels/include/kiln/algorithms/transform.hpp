#pragma once

#include <kiln/algorithms/input.hpp>
#include <kiln/algorithms/queue_or_graph.hpp>

namespace kiln::algorithms {

namespace detail {

void transform(const QueueOrGraph& queue, const Elements& out, const std::string& expression,
               const std::vector<Input>& inputs);

} // namespace detail

/// Sets each element of `out` to an OpenCL C expression of the inputs and of `i`, its index as a
/// `long`: `transform(queue, y, "a * x + y", {{"a", 2.0f}, {"x", x}, {"y", y}})`. All buffers have
/// the same size, and may overlap. A `half` counts as a `float`. Throws CompileError for a wrong
/// expression.
template <Computable T>
void transform(const QueueOrGraph& queue, const Buffer<T>& out, const std::string& expression,
               const std::vector<Input>& inputs = {}) {
    detail::transform(queue, out, expression, inputs);
}

} // namespace kiln::algorithms
