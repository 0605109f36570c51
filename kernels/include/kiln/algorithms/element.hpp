// The types of element that the algorithms accept.
#pragma once

#include <kiln/device.hpp>
#include <kiln/vec.hpp>

#include <concepts>

namespace kiln::algorithms {

/// What the kernels compute with: an integer or a floating type, or a vector of one.
template <class T>
concept Element =
    Storable<T> && type_of<T>.kind >= TypeKind::int8 && type_of<T>.kind <= TypeKind::float64;

/// What the Fourier transforms, the matrix product and the distributions compute with.
template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

namespace detail {

/// A buffer of any element type, as the templates pass it to the compiled library.
using Bytes = Buffer<std::byte>;

template <class T> Bytes bytes_of(const Buffer<T>& buffer) {
    return buffer.template as<std::byte>();
}

} // namespace detail
} // namespace kiln::algorithms
