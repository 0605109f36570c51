#pragma once

#include <kiln/device.hpp>

/// The backends' own handles, as plain numbers. Programs use the typed forms in <kiln/cuda.hpp> and
/// <kiln/opencl.hpp>. Each function throws ArgumentError unless its object is of `backend`.
namespace kiln::native {

using Handle = std::uintptr_t;

KILN_EXPORT Handle device(std::string_view backend, const Device& device);
KILN_EXPORT Handle context(std::string_view backend, const Device& device);
KILN_EXPORT Handle queue(std::string_view backend, const Queue& queue);
KILN_EXPORT Handle event(std::string_view backend, const Event& event);
/// 0 for an empty buffer.
KILN_EXPORT Handle memory(std::string_view backend, const Buffer<std::byte>& buffer);

KILN_EXPORT void use_context(std::string_view backend, const Device& device, Handle context);
KILN_EXPORT Queue wrap_queue(std::string_view backend, const Device& device, Handle queue,
                             std::shared_ptr<const void> owner);
KILN_EXPORT Buffer<std::byte> wrap_memory(std::string_view backend, const Device& device,
                                          Handle memory, std::size_t count,
                                          std::size_t element_size,
                                          std::shared_ptr<const void> owner);

} // namespace kiln::native
