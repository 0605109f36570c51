// Objects that a library keeps with a device, such as the plans of kiln::algorithms.
//
// An ordinary kernel or buffer keeps its device alive, so a device that kept one would never end.
// A kept object must therefore hold only "dependent" ones, which the device has to outlive.
#pragma once

#include <kiln/device.hpp>

#include <memory>
#include <string_view>

namespace kiln::detail {

/// Null unless an object is kept under that key.
KILN_EXPORT std::shared_ptr<const void> find_kept(const Device& device, std::string_view key);

/// Keeps an object that holds `bytes` of the device's memory. The device forgets those that were
/// used least recently, beyond 256 objects or a sixteenth of its memory, and all of them at
/// `Device::trim` and `Runtime::clear_cache`.
KILN_EXPORT void keep(const Device& device, std::string_view key,
                      std::shared_ptr<const void> object, std::size_t bytes);

/// Like `Program::kernel` for a program in OpenCL C, but dependent.
KILN_EXPORT Kernel dependent_kernel(const Program& program, std::string_view name);

/// Makes a buffer dependent, with all its copies and slices. No other thread may have one yet.
KILN_EXPORT void make_dependent(const RawBuffer& buffer);

} // namespace kiln::detail
