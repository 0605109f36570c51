#include "source/source_search.hpp"

#include "base/bytes/digest.hpp"
#include "base/files/paths.hpp"
#include "base/text/byte_size.hpp"
#include "base/text/plain_text.hpp"
#include "config/paths.hpp"
#include "errors/raise.hpp"
#include "source/limits.hpp"

#include <kiln/resolvers.hpp>

#include <algorithm>

namespace kiln::detail {
namespace {

const SourceResolver& file_system() {
    static const auto* const never_destroyed = new FolderResolver();
    return *never_destroyed;
}

bool is_absolute(const std::string& name) {
    return base::root_length(name) != 0 || !url_scheme(name).empty();
}

std::string as_folder(const std::filesystem::path& root) {
    const std::string folder = base::with_slashes(root.string());
    return folder.empty() || folder.ends_with('/') ? folder : folder + '/';
}

/// A resolver is the application's code, and may throw anything.
template <class Work> SourceLookup ask(const Work& work) {
    SourceLookup lookup;
    try {
        work(lookup);
    } catch (const std::exception& error) {
        lookup.failed(error.what());
    } catch (...) {
        lookup.failed("its resolver threw an exception");
    }
    return lookup;
}

SearchResult unusable(ErrorCode code, const std::string& location, std::string_view reason) {
    return {.code = code, .failure = fmt::format("can't read '{}': {}", location, reason)};
}

} // namespace

SourceSearch::SourceSearch(SearchPlaces places) : places_(std::move(places)) {
    if (std::ranges::count(places_.resolvers, nullptr) != 0) {
        raise(ErrorCode::invalid_argument, "a source resolver is null");
    }
}

SearchResult SourceSearch::find_source(const std::string& name) {
    SearchResult result;
    const auto has_it = [&](const std::filesystem::path& folder) {
        return try_folder(as_folder(folder), name, result);
    };
    if (is_absolute(name)) {
        try_folder("", name, result);
        return result;
    }
    const bool is_over =
        try_resolvers("", name, result) || std::ranges::any_of(places_.search_paths, has_it);
    if (!is_over && places_.uses_working_directory) {
        try_folder("", name, result);
    }
    return result;
}

SearchResult SourceSearch::find_header(const SourceFile& includer, const std::string& name,
                                       bool angled) {
    SearchResult result;
    if (is_absolute(name)) {
        try_folder("", name, result);
        return result;
    }
    if (!angled && includer.resolver != nullptr) {
        const std::string folder = includer.name.substr(0, includer.name.rfind('/') + 1);
        if (try_name(*includer.resolver, folder, name, result)) {
            return result;
        }
    }
    if (!try_roots(places_.build_roots, name, result) && !try_resolvers("", name, result)) {
        try_roots(places_.config_roots, name, result);
    }
    return result;
}

SearchResult SourceSearch::adopt(const std::string& name, std::string text, std::string identity) {
    SourceLookup lookup{.identity = std::move(identity)};
    lookup.found(std::move(text));
    return read(nullptr, name, std::move(lookup));
}

bool SourceSearch::try_roots(const std::vector<std::filesystem::path>& roots,
                             const std::string& name, SearchResult& result) {
    return std::ranges::any_of(roots, [&](const std::filesystem::path& root) {
        const std::string folder = as_folder(root);
        return (!is_absolute(folder) && try_resolvers(folder, name, result)) ||
               try_folder(folder, name, result);
    });
}

bool SourceSearch::try_resolvers(const std::string& folder, const std::string& name,
                                 SearchResult& result) {
    return std::ranges::any_of(places_.resolvers, [&](const auto& resolver) {
        return try_name(*resolver, folder, name, result);
    });
}

bool SourceSearch::try_folder(const std::string& folder, const std::string& name,
                              SearchResult& result) {
    const std::string& start = folder.empty() ? name : folder;
    const SourceResolver& resolver =
        url_scheme(start).empty() ? file_system() : *places_.url_resolver(start);
    return try_name(resolver, folder, name, result);
}

bool SourceSearch::try_name(const SourceResolver& resolver, const std::string& folder,
                            const std::string& relative, SearchResult& result) {
    std::string name;
    const SourceLookup joined = ask([&](SourceLookup&) { name = resolver.join(folder, relative); });
    if (joined.state == SourceLookup::State::failed) {
        result = read(&resolver, folder + relative, joined);
        return true;
    }
    auto known = answers_.find({&resolver, name});
    if (known == answers_.end()) {
        SearchResult answer =
            read(&resolver, name, ask([&](SourceLookup& lookup) { resolver.find(name, lookup); }));
        known = answers_.emplace(std::pair(&resolver, name), std::move(answer)).first;
    }
    const SearchResult& answer = known->second;
    if (answer.searched.empty()) {
        result = answer;
        return true;
    }
    if (std::ranges::count(result.searched, answer.searched.front()) == 0) {
        result.searched.push_back(answer.searched.front());
    }
    return false;
}

SearchResult SourceSearch::read(const SourceResolver* resolver, const std::string& name,
                                SourceLookup lookup) {
    const std::string location = lookup.location.empty() ? name : lookup.location;
    if (lookup.state == SourceLookup::State::missing) {
        return {.searched = {lookup.location.empty() ? name + " (by a resolver)" : location}};
    }
    if (lookup.state == SourceLookup::State::failed) {
        return unusable(ErrorCode::source_unreadable, location, lookup.text);
    }
    if (lookup.text.size() > limits::file_size) {
        return unusable(ErrorCode::limit_exceeded, location,
                        "it is larger than the limit of " +
                            base::format_byte_size(limits::file_size));
    }
    if (const auto reason = base::why_not_text(lookup.text)) {
        return unusable(ErrorCode::source_unreadable, location, *reason);
    }
    total_size_ += lookup.text.size();
    if (total_size_ > limits::program_size || files_.size() >= limits::files) {
        raise(ErrorCode::limit_exceeded, "with '{}' the program passes the limit of {} files or {}",
              location, limits::files, base::format_byte_size(limits::program_size));
    }
    base::normalize_text(lookup.text);
    const base::Digest digest = base::Digest::of(lookup.text);
    files_.push_back(
        {resolver, name, location, std::move(lookup.identity), std::move(lookup.text), digest});
    return {.file = &files_.back()};
}

} // namespace kiln::detail
