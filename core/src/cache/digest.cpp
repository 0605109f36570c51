#include "cache/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace kiln::detail {

Digest Digest::of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {.high = hash.high64, .low = hash.low64};
}

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

} // namespace kiln::detail
