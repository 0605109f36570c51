#pragma once

#include "base/text/words.hpp"

namespace clc {

using base::is_one_of;

/// Keywords and attributes may be spelled `x`, `__x` or `__x__`. This gives the first.
inline std::string_view plain(std::string_view word) {
    if (base::take_prefix(word, "__")) {
        base::take_suffix(word, "__");
    }
    return word;
}

} // namespace clc
