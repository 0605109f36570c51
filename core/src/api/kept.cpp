#include "memory/buffer_state.hpp"
#include "program/program_state.hpp"
#include "runtime/runtime_device.hpp"

#include <kiln/detail/kept.hpp>

namespace kiln::detail {

std::shared_ptr<const void> find_kept(const Device& device, std::string_view key) {
    refuse_after_fork();
    return RuntimeDevice::of(device).kept().find(base::Digest::of(key));
}

void keep(const Device& device, std::string_view key, std::shared_ptr<const void> object,
          std::size_t bytes) {
    RuntimeDevice::of(device).kept().insert(base::Digest::of(key), std::move(object), bytes);
}

Kernel dependent_kernel(const Program& program, std::string_view name) {
    const ProgramState& state = state_of(program);
    return Access::make<Kernel>(
        std::shared_ptr<const KernelState>(state.loaded, &state.loaded->kernel(name, state.name)));
}

void make_dependent(const RawBuffer& buffer) {
    if (buffer) {
        state_of(buffer).allocation->let_device_go();
    }
}

} // namespace kiln::detail
