#include "api/access.hpp"
#include "api/raise.hpp"
#include "base/files/file.hpp"
#include "base/text/words.hpp"
#include "bundle/bundle_state.hpp"
#include "bundle/labels.hpp"
#include "compile/build.hpp"
#include "compile/parallel.hpp"
#include "source/embedded_files.hpp"

namespace kiln {
namespace detail {
namespace {

BundleEntry compile_entry(TargetState& target, const BundleRecipe::Program& program,
                          bool with_sources, bool in_worker) {
    Build build(target, program.source, program.options);
    const SourceSet& sources = build.sources();
    BundleEntry entry{.language = sources.language(),
                      .options = describe_options(build.options(), target.backend()),
                      .instances = build.options().instantiate,
                      .backend = target.backend(),
                      .target = target.name().substr(target.backend().size() + 1),
                      .device =
                          target.device() != nullptr ? device_kind(target.device()->info()) : "",
                      .parts_digest = sources.content_digest()};
    for (Source::Part part : program.source.parts()) {
        // A bare name is kept with the extension that it was found by.
        const std::filesystem::path found = sources.file(entry.names.size()).name;
        if (!part.text && found.extension() != std::filesystem::path(part.name).extension()) {
            part.name += found.extension();
        }
        entry.names.push_back(bundle_name(part));
    }
    if (in_worker) {
        build.use_workers();
    }
    entry.program = build.binary();
    entry.content_digest = sources.content_digest();
    entry.trail = sources.trail();
    if (with_sources) {
        entry.sources = sources.snapshot();
    } else {
        // Warnings quote the sources.
        entry.program.metadata.diagnostics.clear();
        entry.program.metadata.log.clear();
    }
    return entry;
}

} // namespace

std::vector<Bundle> embedded_bundles() {
    std::vector<Bundle> bundles;
    for (auto& [name, owner, bytes] : embedded_files_ending_in(".kilnbundle")) {
        bundles.push_back(Bundle::from_bytes(std::move(bytes),
                                             fmt::format("'{}' (embedded) of {}", name, owner)));
    }
    return bundles;
}

} // namespace detail

Bundle Bundle::compile(const BundleRecipe& recipe) {
    if (recipe.programs.empty() || recipe.targets.empty()) {
        detail::raise(ErrorCode::invalid_argument, "a bundle needs a program and a target");
    }
    const bool are_several = recipe.programs.size() > 1;
    std::vector<detail::BundleEntry> entries;
    for (const Target& handle : recipe.targets) {
        detail::TargetState& target = detail::state_of(handle);
        std::vector<std::future<detail::BundleEntry>> builds;
        builds.reserve(recipe.programs.size());
        for (const BundleRecipe::Program& program : recipe.programs) {
            builds.push_back(detail::start_build(target.runtime(), [&] {
                return detail::compile_entry(target, program, recipe.with_sources, are_several);
            }));
        }
        for (std::future<detail::BundleEntry>& build : builds) {
            entries.push_back(build.get());
        }
    }
    return from_bytes(detail::encode_bundle(entries));
}

Bundle Bundle::read(const std::filesystem::path& file) {
    const std::string name = "'" + file.string() + "'";
    std::string bytes;
    try {
        const base::File opened(file, base::File::Use::read);
        if (opened.status().size > detail::max_bundle_size) {
            detail::raise(ErrorCode::limit_exceeded,
                          "the bundle {} is larger than the limit of 1 GiB", name);
        }
        bytes = opened.read(detail::max_bundle_size);
    } catch (const std::system_error& error) {
        detail::raise(ErrorCode::source_unreadable, "can't read the bundle {}: {}", name,
                      error.code().message());
    }
    return from_bytes(std::move(bytes), name);
}

Bundle Bundle::from_bytes(std::string bytes, std::string name) {
    std::vector<detail::BundleEntry> entries = detail::decode_bundle(bytes, name);
    return detail::Access::make<Bundle>(std::make_shared<const detail::BundleState>(
        detail::BundleState{std::move(name), std::move(bytes), std::move(entries)}));
}

const std::string& Bundle::bytes() const { return detail::state_of(*this).bytes; }

std::vector<Bundle::Item> Bundle::items() const {
    std::vector<Item> items;
    for (const detail::BundleEntry& entry : detail::state_of(*this).entries) {
        items.push_back({base::join(entry.names, " + "), entry.backend + ':' + entry.target,
                         entry.options, entry.sources.has_value()});
    }
    return items;
}

} // namespace kiln
