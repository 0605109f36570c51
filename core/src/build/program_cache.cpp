#include "build/program_cache.hpp"

#include "base/bytes/digest.hpp"

namespace kiln::detail {

std::shared_ptr<const ProgramCache::Trail>
ProgramCache::recent_trail(const base::Digest& request_key) {
    return recent_trails_.find(request_key);
}

void ProgramCache::keep_recent_trail(const base::Digest& request_key, const Trail& trail) {
    if (is_enabled()) {
        recent_trails_.insert(request_key, std::make_shared<const Trail>(trail));
    }
}

ProgramCache::Trail ProgramCache::load_trail(const base::Digest& request_key) const {
    const std::optional<std::string> bytes = disk_.load(EntryKind::lookups, request_key);
    return bytes ? decode_trail(*bytes) : Trail();
}

void ProgramCache::store_trail(const base::Digest& request_key, const Trail& trail) {
    if (!trail.empty()) {
        disk_.store(EntryKind::lookups, request_key, encode_trail(trail));
    }
}

std::optional<CompiledProgram> ProgramCache::load(const base::Digest& content_key) const {
    const std::optional<std::string> bytes = disk_.load(EntryKind::program, content_key);
    return bytes ? decode_program(*bytes) : std::nullopt;
}

void ProgramCache::store(const base::Digest& content_key, const ProgramMetadata& metadata,
                         std::string_view binary) {
    disk_.store(EntryKind::program, content_key, encode_program(metadata, binary));
}

} // namespace kiln::detail
