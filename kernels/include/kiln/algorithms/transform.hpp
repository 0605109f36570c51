#pragma once

#include <kiln/algorithms/element.hpp>

#include <string>
#include <vector>

namespace kiln::algorithms {

/// A variable of a `transform` expression. It shares its buffer, or has a copy of its value.
struct Input {
    /// The name stands for the buffer's element at each index.
    template <Element T>
    Input(std::string given_name, const Buffer<T>& buffer)
        : name(std::move(given_name)), argument(buffer) {}
    /// The name stands for one value at every index.
    template <Element T>
        requires(type_of<T>.kind != TypeKind::float16)
    Input(std::string given_name, const T& value) : name(std::move(given_name)), argument(value) {}
    /// The name stands for the value as a `float`.
    Input(std::string given_name, half value)
        : Input(std::move(given_name), static_cast<float>(value)) {}
    /// For a buffer or a value whose type is only known at run time.
    Input(std::string given_name, Argument given)
        : name(std::move(given_name)), argument(std::move(given)) {}

    std::string name;
    Argument argument;
};

namespace detail {

void transform(const Queue& queue, const Argument& out, const std::string& expression,
               const std::vector<Input>& inputs);

} // namespace detail

/// Sets each element of `out` to an OpenCL C expression of the inputs and of `i`, its index as a
/// `long`: `transform(queue, y, "a * x + y", {{"a", 2.0f}, {"x", x}, {"y", y}})`. All buffers have
/// the same size, and may overlap. A `half` counts as a `float`. Throws CompileError for a wrong
/// expression.
template <Element T>
void transform(const Queue& queue, const Buffer<T>& out, const std::string& expression,
               const std::vector<Input>& inputs = {}) {
    detail::transform(queue, out, expression, inputs);
}

} // namespace kiln::algorithms
