#include "api/raise.hpp"
#include "text/words.hpp"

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
        SourceLookup attempt;
        resolver->find(name, attempt);
        if (attempt.state != SourceLookup::State::missing) {
            lookup = std::move(attempt);
            return;
        }
        searched.push_back(attempt.location.empty() ? std::string(name) : attempt.location);
    }
    lookup.location = detail::join(searched);
}

} // namespace kiln
