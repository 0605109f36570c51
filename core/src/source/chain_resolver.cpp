#include "api/raise.hpp"
#include "base/text/words.hpp"

#include <kiln/resolvers.hpp>

#include <algorithm>

namespace kiln {

ChainResolver::ChainResolver(std::vector<std::shared_ptr<const SourceResolver>> resolvers)
    : resolvers_(std::move(resolvers)) {
    if (std::ranges::count(resolvers_, nullptr) != 0) {
        detail::raise(ErrorCode::invalid_argument, "a resolver in a chain is null");
    }
}

void ChainResolver::find(std::string_view name, SourceLookup& lookup) const {
    std::vector<std::string> searched;
    for (const auto& resolver : resolvers_) {
        const std::string own = resolver->join("", name);
        SourceLookup attempt;
        resolver->find(own, attempt);
        if (attempt.location.empty()) {
            attempt.location = own;
        }
        if (attempt.state != SourceLookup::State::missing) {
            lookup = std::move(attempt);
            if (lookup.identity.empty()) {
                lookup.identity =
                    fmt::format("{} of {}", own, static_cast<const void*>(resolver.get()));
            }
            return;
        }
        searched.push_back(attempt.location);
    }
    lookup.location = base::join(searched);
}

/// Leaves it to each member what ".." means.
std::string ChainResolver::join(std::string_view folder, std::string_view relative) const {
    return std::string(folder).append(relative);
}

} // namespace kiln
