#pragma once

#include <kiln/algorithms/element.hpp>

namespace kiln::algorithms::detail {

using Defines = std::map<std::string, Define>;

/// A plain `int` in a kernel.
inline Define number(std::size_t value) { return std::to_string(value); }

/// For a device file of any algorithm. `headers` are further files that it may include.
Source library_source(const std::string& name);
BuildOptions library_options(Defines defines,
                             const std::map<std::string, std::string>& headers = {});

inline Program build_library(const Device& device, const std::string& name, Defines defines,
                             const std::map<std::string, std::string>& headers = {}) {
    return device.build(library_source(name), library_options(std::move(defines), headers));
}

/// Such as "float4". Throws DeviceError for doubles on a device that has none.
std::string type_name(const Device& device, Type type);

/// An unsigned integer of `size` bytes, or for 16 a vector, in which a kernel can move any data.
constexpr Type word_of(std::size_t size) {
    return size == 16 ? type_of<Vec<std::uint32_t, 4>>
                      : Type{integer_kind(size, false), 1, static_cast<std::uint32_t>(size)};
}

constexpr std::size_t divide_up(std::size_t count, std::size_t step) {
    return (count / step) + (count % step != 0 ? 1 : 0);
}

} // namespace kiln::algorithms::detail
