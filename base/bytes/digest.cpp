#include "base/bytes/digest.hpp"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <random>

namespace base {

Digest Digest::of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {.high = hash.high64, .low = hash.low64};
}

Digest Digest::random() {
    std::random_device source;
    std::uniform_int_distribution<std::uint64_t> any;
    return {.high = any(source), .low = any(source)};
}

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

} // namespace base
