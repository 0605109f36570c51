#pragma once

#include "runtime/runtime_state.hpp"

namespace kiln::detail {

/// Every match, in the order of the backends. Starts only the backends that could have one.
std::vector<RuntimeDevice*> matching_devices(RuntimeState& runtime, std::string_view selector);

/// The best match. Starts no backend after one that has a usable GPU. Throws DeviceError.
RuntimeDevice& choose_device(RuntimeState& runtime, std::string_view selector);

/// Starts every backend.
std::vector<AbsentBackend> absent_backends(RuntimeState& runtime);

} // namespace kiln::detail
