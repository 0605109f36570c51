#include "api/access.hpp"
#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "bundle/bundled_build.hpp"
#include "compile/effective_options.hpp"
#include "launch/argument_binder.hpp"
#include "runtime/runtime_state.hpp"

namespace kiln {
namespace detail {

Program make_program(std::unique_ptr<Build>& build, BuildRequest request) {
    Build::Result result = build->run(request.device.get());
    ProgramState state{std::move(request),        build->name(),
                       build->fingerprint(),      std::move(result.report),
                       std::move(result.program), nullptr};
    if (build->language() == Language::cuda_cpp) {
        state.instances = std::make_unique<Instances>(std::move(build));
    }
    return Access::make<Program>(std::make_shared<const ProgramState>(std::move(state)));
}

Program compile_program(BuildRequest request, bool in_worker) {
    auto build = std::make_unique<Build>(request.device->target(), request.source, request.options);
    if (in_worker) {
        build->use_workers();
    }
    return make_program(build, std::move(request));
}

Program make_program(BuildRequest request, bool in_worker) {
    std::optional<Program> bundled = build_from_bundles(request);
    return bundled ? std::move(*bundled) : compile_program(std::move(request), in_worker);
}

namespace {

/// Throws SourceError if its sources aren't there.
bool bundled_sources_match(const ProgramState& program, Language language) {
    const auto& [device, source, options] = program.request;
    RuntimeState& runtime = device->runtime();
    SourceSet sources(runtime.search_places(effective_options(runtime.config().build, options)),
                      source, nullptr, language);
    sources.replay(program.fingerprint.trail);
    return sources.content_digest() == program.fingerprint.digest;
}

const CompiledVariable& find_variable(const ProgramState& program, std::string_view name) {
    std::vector<std::string> names;
    for (const CompiledVariable& compiled : program.loaded->metadata().variables) {
        if (names.emplace_back(compiled.variable.name) == name) {
            return compiled;
        }
    }
    raise(ErrorCode::invalid_argument, "'{}' has no device variable '{}'; it has {}{}",
          program.name, name, names.empty() ? "none" : base::join(names),
          base::did_you_mean(name, names));
}

std::string type_text(const Type& type) {
    return type.kind == TypeKind::structure
               ? fmt::format("a struct of {} bytes", type.size)
               : to_string(type.kind) + (type.width > 1 ? std::to_string(type.width) : "");
}

} // namespace
} // namespace detail

Kernel Program::kernel(std::string_view name) const {
    const auto& program = detail::Access::share(*this);
    detail::LoadedProgram* module = program->loaded.get();
    if (program->instances && name.find('<') != std::string_view::npos &&
        module->find_kernel(name) == nullptr) {
        module = &program->instances->find(*program->request.device, *module, name);
    }
    const detail::KernelState& kernel = module->kernel(name, program->name);
    return detail::Access::make<Kernel>(
        std::shared_ptr<const detail::KernelState>(program, &kernel));
}

detail::RawBuffer Program::variable_memory(std::string_view name, Type element) const {
    const auto& program = detail::Access::share(*this);
    const detail::CompiledVariable& compiled = detail::find_variable(*program, name);
    const Variable& variable = compiled.variable;
    if (variable.read_only) {
        detail::raise(
            ErrorCode::invalid_argument,
            "the variable '{}' is const, so the compiler may have put its value in the kernels",
            name);
    }
    if (!detail::points_to(variable.element, element)) {
        detail::raise(ErrorCode::invalid_argument, "the variable '{}' holds {}, not {}", name,
                      detail::type_text(variable.element), detail::type_text(element));
    }
    detail::DeviceState& device = *program->request.device;
    device.open();
    std::unique_ptr<plugin::Memory> memory;
    std::size_t size = 0;
    device.check(program->loaded->backend().find_variable(compiled.entry, memory, size),
                 "finding the variable '{}'", name);
    detail::RawBuffer buffer = detail::whole_buffer(
        std::make_shared<detail::Allocation>(device, std::move(memory), program), size);
    buffer.require_whole_elements(element.size);
    return buffer;
}

const std::vector<Signature>& Program::kernels() const { return report().kernels; }

const BuildReport& Program::report() const { return detail::state_of(*this).report; }

bool Program::sources_changed() const {
    const detail::ProgramState& program = detail::state_of(*this);
    const detail::BuildRequest& request = program.request;
    const bool is_bundled = program.report.origin == Origin::bundle;
    try {
        if (is_bundled) {
            return program.bundled_language &&
                   !detail::bundled_sources_match(program, *program.bundled_language);
        }
        detail::Build build(request.device->target(), request.source, request.options);
        return !build.matches(program.fingerprint);
    } catch (const SourceError&) {
        return !is_bundled || !program.report.dependencies.empty();
    }
}

Program Program::rebuild() const {
    const detail::BuildRequest& request = detail::state_of(*this).request;
    if (request.source.parts().empty()) {
        detail::raise(ErrorCode::source_not_found,
                      "a program that was loaded from a bundle has no sources to rebuild from");
    }
    return detail::make_program(request);
}

} // namespace kiln
