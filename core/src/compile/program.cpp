#include "api/access.hpp"
#include "compile/program_state.hpp"
#include "runtime/device_state.hpp"

namespace kiln {
namespace detail {

Program make_program(Build& build, BuildRequest request) {
    Build::Result result = build.run(request.device.get());
    return Access::make<Program>(std::make_shared<const ProgramState>(
        ProgramState{std::move(request), build.name(), build.fingerprint(),
                     std::move(result.report), std::move(result.program)}));
}

Program make_program(BuildRequest request) {
    Build build(request.device->target(), request.source, request.options);
    return make_program(build, std::move(request));
}

} // namespace detail

Kernel Program::kernel(std::string_view name) const {
    const auto& program = detail::Access::share(*this);
    const detail::KernelState& kernel = program->loaded->kernel(name, program->name);
    return detail::Access::make<Kernel>(
        std::shared_ptr<const detail::KernelState>(program, &kernel));
}

const std::vector<Signature>& Program::kernels() const { return report().kernels; }

const BuildReport& Program::report() const { return detail::state_of(*this).report; }

bool Program::sources_changed() const {
    const detail::ProgramState& program = detail::state_of(*this);
    const detail::BuildRequest& request = program.request;
    try {
        detail::Build build(request.device->target(), request.source, request.options);
        return !build.matches(program.fingerprint);
    } catch (const SourceError&) {
        return true;
    }
}

Program Program::rebuild() const { return detail::make_program(detail::state_of(*this).request); }

} // namespace kiln
