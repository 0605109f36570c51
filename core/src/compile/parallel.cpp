#include "compile/parallel.hpp"
#include "api/access.hpp"
#include "compile/program_state.hpp"

#include <kiln/device.hpp>

namespace kiln {

std::future<Program> Device::build_async(const Source& source, const BuildOptions& options) const {
    detail::BuildRequest request{detail::Access::share(*this), source, options};
    return detail::start_build(request.device->runtime(),
                               [request] { return detail::make_program(request, true); });
}

std::future<BuildReport> Target::compile_async(const Source& source,
                                               const BuildOptions& options) const {
    const auto& target = detail::Access::share(*this);
    return detail::start_build(target->runtime(), [target, source, options] {
        detail::Build build(*target, source, options);
        build.use_workers();
        return build.run(nullptr).report;
    });
}

} // namespace kiln
