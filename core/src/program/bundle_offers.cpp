#include "program/bundle_offers.hpp"

#include "base/text/words.hpp"
#include "build/bundle/labels.hpp"
#include "handles/access.hpp"

#include <set>

namespace kiln::detail {

std::vector<Offer> offers_of(const std::vector<Bundle>& bundles) {
    std::vector<Offer> offers;
    for (const Bundle& bundle : bundles) {
        for (const BundleEntry& entry : state_of(bundle).entries) {
            offers.push_back({Access::share(bundle), &entry});
        }
    }
    return offers;
}

unsigned binary_rank(DeviceState& device, const BundleEntry& entry) {
    if (entry.backend != device.info().backend) {
        return 0;
    }
    plugin::Binaries* const binaries = device.binaries();
    if (binaries != nullptr) {
        return binaries->rank(entry.target);
    }
    return entry.device == device_kind(device.info()) ? 1 : 0;
}

std::string list_of(const std::vector<Offer>& offers,
                    const std::function<std::string(const BundleEntry&)>& describe) {
    std::set<std::string> texts;
    for (const Offer& offer : offers) {
        texts.insert(describe(*offer.entry));
    }
    return base::join(std::vector(texts.begin(), texts.end()));
}

void require_one_version(const std::vector<Offer>& offers) {
    for (const Offer& first : offers) {
        for (const Offer& second : offers) {
            // Within one bundle, a macro may name another header for another target.
            const bool are_rivals =
                first.entry->backend == second.entry->backend &&
                (first.bundle != second.bundle || first.entry->target == second.entry->target);
            if (are_rivals && first.entry->content_digest != second.entry->content_digest) {
                raise(ErrorCode::bundle_unfit,
                      "the bundles {} and {} have '{}' from different sources; remove the older",
                      first.bundle->name, second.bundle->name, first.entry->names.front());
            }
        }
    }
}

} // namespace kiln::detail
