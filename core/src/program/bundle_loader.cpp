#include "program/bundle_loader.hpp"

#include "base/bytes/digest.hpp"
#include "build/bundle/labels.hpp"
#include "handles/access.hpp"

#include <algorithm>

namespace kiln::detail {

std::optional<Offer> BundleLoader::load(std::vector<Offer> offers) {
    const auto rank_of = [&](const Offer& offer) { return binary_rank(device_, *offer.entry); };
    std::ranges::stable_sort(offers, std::greater(), rank_of);
    const auto found = std::ranges::find_if(
        offers, [&](const Offer& offer) { return rank_of(offer) != 0 && try_load(*offer.entry); });
    return found != offers.end() ? std::optional(*found) : std::nullopt;
}

ProgramState BundleLoader::state(const BundleEntry& entry, BuildRequest request) const {
    BuildReport report = report_of(Origin::bundle, program_->metadata());
    report.source_digest = entry.content_digest.hex();
    return {std::move(request),
            entry.names.front(),
            {entry.trail, entry.content_digest},
            std::move(report),
            program_,
            nullptr};
}

std::string BundleLoader::misfit(const std::vector<Offer>& offers) const {
    const std::string targets = list_of(offers, [](const BundleEntry& entry) {
        return fmt::format("{}:{}{}", entry.backend, entry.target,
                           entry.device.empty() ? "" : " (" + entry.device + ")");
    });
    return fmt::format("the bundle {} has '{}' for {}, and none of those fits {} ({}){}",
                       offers.front().bundle->name, offers.front().entry->names.front(), targets,
                       device_.info().selector, device_kind(device_.info()), refusals_);
}

bool BundleLoader::try_load(const BundleEntry& entry) {
    const auto& [metadata, binary] = entry.program;
    const base::Digest key = base::Digest::of(encode_program(metadata, binary));
    program_ = builder_.find(key);
    if (program_) {
        return true;
    }
    std::unique_ptr<plugin::Program> loaded;
    if (const plugin::Status status = device_.load(binary, loaded); !status.ok()) {
        refusals_ +=
            fmt::format("; the driver refused {}: {}", entry.target, status.failure().message);
        return false;
    }
    program_ = builder_.keep(key, adopt(std::move(loaded)), metadata);
    return true;
}

Program load_only_program(const std::shared_ptr<DeviceBuilder>& builder, const Bundle& bundle) {
    const std::vector<Offer> offers = offers_of({bundle});
    const auto is_first_program = [&](const Offer& offer) {
        const BundleEntry& first = *offers.front().entry;
        return offer.entry->names == first.names &&
               (offer.entry->backend != first.backend || offer.entry->options == first.options);
    };
    if (offers.empty() || !std::ranges::all_of(offers, is_first_program)) {
        raise(ErrorCode::invalid_argument,
              "only a bundle of one program can be loaded; add this one to the runtime, and build "
              "by name");
    }
    require_one_version(offers);
    BundleLoader loader(*builder);
    const std::optional<Offer> loaded = loader.load(offers);
    if (!loaded) {
        throw_error(ErrorCode::bundle_unfit, loader.misfit(offers));
    }
    if (const BundleEntry& entry = *loaded->entry;
        entry.sources && builder->can_check(entry.language)) {
        return compile_program(
            {builder, Source::from_snapshot(*entry.sources), described_options(entry.options)});
    }
    ProgramState state = loader.state(*loaded->entry, {builder, Source::join({}), {}});
    return Access::make<Program>(std::make_shared<const ProgramState>(std::move(state)));
}

} // namespace kiln::detail
