#include "support/algorithms.hpp"

namespace {

/// The 64-bit FNV-1a hash of an embedded file.
std::uint64_t hash_of_embedded(std::string_view name) {
    kiln::SourceLookup lookup;
    kiln::EmbeddedFiles::resolver()->find(name, lookup);
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : lookup.text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return hash;
}

} // namespace

// Users' tuning results and bundles hold a digest of these files, so even a new comment voids them.
TEST_CASE("The device files that stored results depend on keep their names and their text",
          "[algorithms]") {
    CHECK(hash_of_embedded("kiln/warp.h") == 0xf1d66dd4ab008b8a);
    CHECK(hash_of_embedded("kiln/philox.h") == 0xc6c7ace1e5c2ceb1);
    CHECK(hash_of_embedded("kiln/library/inline.h") == 0xa42c7a229242b202);
    CHECK(hash_of_embedded("kiln/library/matmul.cl") == 0x62f5c8b716c9ffe2);
    CHECK(hash_of_embedded("kiln/library/matmul_untiled.cl") == 0xb15cce7c5f1c3efc);
}
