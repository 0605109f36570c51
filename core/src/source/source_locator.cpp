#include "source/source_locator.hpp"

#include "errors/raise.hpp"

#include <kiln/resolvers.hpp>

namespace kiln::detail {

void SourceLocator::add_resolver(std::shared_ptr<const SourceResolver> resolver) {
    if (!resolver) {
        raise(ErrorCode::invalid_argument, "a source resolver is null");
    }
    const std::lock_guard lock(mutex_);
    resolvers_.push_back(std::move(resolver));
}

SearchPlaces SourceLocator::places_for(const BuildOptions& options) const {
    SearchPlaces places{.resolvers = options.resolvers,
                        .search_paths = {},
                        .build_roots = options.include_roots,
                        .config_roots = {},
                        .url_resolver = url_resolver_,
                        .uses_working_directory = !options.self_contained};
    if (options.self_contained) {
        return places;
    }
    places.search_paths = search_paths_;
    places.config_roots = include_roots_;
    const std::lock_guard lock(mutex_);
    places.resolvers.insert(places.resolvers.end(), resolvers_.begin(), resolvers_.end());
    if (auto embedded = EmbeddedFiles::resolver()) {
        places.resolvers.push_back(std::move(embedded));
    }
    return places;
}

} // namespace kiln::detail
