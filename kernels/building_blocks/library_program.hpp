// Builds the library's embedded device files, specialised by macros.
#pragma once

#include <kiln/algorithms/element.hpp>

namespace kiln::algorithms::detail {

using Defines = std::map<std::string, Define>;

/// A macro's value as a plain `int` literal. Define itself would write a size_t as a `ulong`.
inline Define number(std::size_t value) { return std::to_string(value); }

/// The embedded device file of that name, such as "fft.cl".
Source library_source(const std::string& name);
/// Options that ignore the user's configuration. `headers` maps further names that the file may
/// include to their text, which is how a user's expression gets into a kernel.
BuildOptions library_options(Defines defines,
                             const std::map<std::string, std::string>& headers = {});

inline Program build_library(const Device& device, const std::string& name, Defines defines,
                             const std::map<std::string, std::string>& headers = {}) {
    return device.build(library_source(name), library_options(std::move(defines), headers));
}

/// A type's name in OpenCL C, such as "float4". Throws DeviceError for doubles on a device that has
/// none.
std::string type_name(const Device& device, Type type);

/// An unsigned integer of `size` bytes, or for 16 a vector, in which a kernel can move any data.
constexpr Type word_of(std::size_t size) {
    return size == 16
               ? type_of<Vec<std::uint32_t, 4>>
               : Type{integer_kind(size, /*is_signed=*/false), 1, static_cast<std::uint32_t>(size)};
}

constexpr std::size_t divide_up(std::size_t count, std::size_t step) {
    return (count / step) + (count % step != 0 ? 1 : 0);
}

} // namespace kiln::algorithms::detail
