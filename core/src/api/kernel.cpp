#include "device/kernel_state.hpp"
#include "handles/access.hpp"

#include <kiln/kernel.hpp>

namespace kiln {

const std::string& Kernel::name() const { return signature().name; }

const Signature& Kernel::signature() const { return detail::state_of(*this).signature; }

std::size_t Kernel::max_group_size() const { return detail::state_of(*this).limits.max_group_size; }

std::size_t Kernel::registers() const { return detail::state_of(*this).limits.registers; }

std::size_t Kernel::local_memory() const { return detail::state_of(*this).limits.local_memory; }

} // namespace kiln
