#include "api/access.hpp"
#include "compile/program_state.hpp"
#include "runtime/runtime_state.hpp"

#include <kiln/device.hpp>

namespace kiln {
namespace {

/// Runs `work` on a thread of its own, once fewer builds are running than the configuration allows.
template <class Work> auto start_build(detail::RuntimeState& runtime, Work work) {
    return std::async(
        std::launch::async, [owner = runtime.shared_from_this(), work = std::move(work)] {
            owner->build_slots().acquire();
            const std::unique_ptr<detail::RuntimeState, void (*)(detail::RuntimeState*)> slot(
                owner.get(), [](detail::RuntimeState* state) { state->build_slots().release(); });
            return work();
        });
}

} // namespace

std::future<Program> Device::build_async(const Source& source, const BuildOptions& options) const {
    detail::BuildRequest request{detail::Access::share(*this), source, options};
    return start_build(request.device->runtime(), [request] {
        auto build = std::make_unique<detail::Build>(request.device->target(), request.source,
                                                     request.options);
        build->use_workers();
        return detail::make_program(build, request);
    });
}

std::future<BuildReport> Target::compile_async(const Source& source,
                                               const BuildOptions& options) const {
    const auto& target = detail::Access::share(*this);
    return start_build(target->runtime(), [target, source, options] {
        detail::Build build(*target, source, options);
        build.use_workers();
        return build.run(nullptr).report;
    });
}

} // namespace kiln
