#include "device/queue_state.hpp"
#include "handles/access.hpp"
#include "program/bundle_loader.hpp"
#include "program/program_state.hpp"
#include "runtime/runtime_state.hpp"

#include <kiln/device.hpp>

namespace kiln {

using detail::Access;
using detail::builder_of;

const DeviceInfo& Device::info() const { return detail::state_of(*this).info(); }

Runtime Device::runtime() const {
    return Runtime(detail::RuntimeDevice::of(*this).runtime().shared_from_this());
}

Program Device::build(const Source& source, const BuildOptions& options) const {
    return detail::make_program({builder_of(*this), source, options});
}

std::future<Program> Device::build_async(const Source& source, const BuildOptions& options) const {
    const detail::BuildRequest request{builder_of(*this), source, options};
    return request.builder->context().slots.start(
        [request] { return detail::make_program(request, detail::CompileIn::worker); });
}

Program Device::load(const Bundle& bundle) const {
    return detail::load_only_program(builder_of(*this), bundle);
}

Target Device::target() const {
    const auto builder = builder_of(*this);
    return Access::make<Target>(std::shared_ptr<detail::TargetState>(builder, &builder->target()));
}

Queue Device::queue() const {
    const auto& device = Access::share(*this);
    return Access::make<Queue>(std::shared_ptr<detail::QueueState>(device, &device->queue()));
}

Queue Device::create_queue() const {
    const auto& device = Access::share(*this);
    return Access::make<Queue>(std::make_shared<detail::QueueState>(*device, device));
}

PoolStats Device::pool_stats() const {
    detail::refuse_after_fork();
    PoolStats stats = detail::state_of(*this).pool().stats();
    stats.in_use = detail::state_of(*this).allocated();
    return stats;
}

void Device::set_pool_limit(std::size_t bytes) const {
    detail::refuse_after_fork();
    detail::state_of(*this).pool().set_limit(bytes);
}

void Device::trim() const {
    detail::refuse_after_fork();
    detail::RuntimeDevice::of(*this).kept().clear();
    detail::state_of(*this).pool().trim();
}

} // namespace kiln
