#pragma once

#include <kiln/device.hpp>

/// The backends' own handles, as plain numbers. Programs use the typed forms in <kiln/cuda.hpp> and
/// <kiln/opencl.hpp>. Each function throws ArgumentError unless its object is of `backend`.
namespace kiln::native {

/// A vendor's handle or pointer, such as a CUstream or a cl_mem.
using Handle = std::uintptr_t;

/// Each returns the vendor's handle behind a Kiln object. It is borrowed, and valid while that
/// object lives.
KILN_EXPORT Handle device(std::string_view backend, const Device& device);
KILN_EXPORT Handle context(std::string_view backend, const Device& device);
KILN_EXPORT Handle queue(std::string_view backend, const Queue& queue);
KILN_EXPORT Handle event(std::string_view backend, const Event& event);
/// Likewise, and 0 for an empty buffer.
KILN_EXPORT Handle memory(std::string_view backend, const Buffer<std::byte>& buffer);

/// Makes the device use the caller's context instead of creating one. Call it before the device's
/// first use.
KILN_EXPORT void use_context(std::string_view backend, const Device& device, Handle context);
/// A Queue on the caller's own queue or stream. Kiln holds `owner`, which may be null, for as long
/// as it uses that.
KILN_EXPORT Queue wrap_queue(std::string_view backend, const Device& device, Handle queue,
                             std::shared_ptr<const void> owner);
/// A buffer on `count` elements of the caller's own device memory. Kiln holds `owner`, which may be
/// null, for as long as it uses that memory.
KILN_EXPORT Buffer<std::byte> wrap_memory(std::string_view backend, const Device& device,
                                          Handle memory, std::size_t count,
                                          std::size_t element_size,
                                          std::shared_ptr<const void> owner);

} // namespace kiln::native
