#include "program/program_state.hpp"

#include "config/effective_options.hpp"
#include "handles/access.hpp"
#include "program/bundled_build.hpp"

namespace kiln::detail {
namespace {

/// Throws SourceError if its sources aren't there.
bool bundled_sources_match(const ProgramState& program, Language language) {
    const auto& [builder, source, options] = program.request;
    const BuildContext& context = builder->context();
    SourceSet sources(
        context.sources.places_for(effective_options(context.configured_options, options)), source,
        nullptr, language);
    sources.replay(program.fingerprint.trail);
    return sources.content_digest() == program.fingerprint.digest;
}

} // namespace

Program make_program(BuildRequest request, CompileIn where) {
    std::optional<Program> bundled = build_from_bundles(request);
    return bundled ? std::move(*bundled) : compile_program(std::move(request), where);
}

Program compile_program(BuildRequest request, CompileIn where) {
    auto build =
        std::make_unique<Build>(request.builder->target(), request.source, request.options);
    build->compile_in(where);
    return run_build(build, std::move(request));
}

Program run_build(std::unique_ptr<Build>& build, BuildRequest request) {
    DeviceBuilder::Built built = request.builder->run(*build);
    ProgramState state{.request = std::move(request),
                       .name = build->name(),
                       .fingerprint = build->fingerprint(),
                       .report = std::move(built.report),
                       .loaded = std::move(built.program),
                       .instances = nullptr};
    if (build->language() == Language::cuda_cpp) {
        state.instances = std::make_unique<Instances>(std::move(build));
    }
    return Access::make<Program>(std::make_shared<const ProgramState>(std::move(state)));
}

bool sources_changed(const ProgramState& program) {
    const BuildRequest& request = program.request;
    const bool is_bundled = program.report.origin == Origin::bundle;
    try {
        if (is_bundled) {
            return program.bundled_language &&
                   !bundled_sources_match(program, *program.bundled_language);
        }
        Build build(request.builder->target(), request.source, request.options);
        return !build.matches(program.fingerprint);
    } catch (const SourceError&) {
        // Sources that are gone have changed, unless a bundle stood in for them all along.
        return !is_bundled || !program.report.dependencies.empty();
    }
}

} // namespace kiln::detail
