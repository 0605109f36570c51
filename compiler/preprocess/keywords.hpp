#pragma once

#include "base/text/words.hpp"

namespace clc {

using base::is_one_of;

/// A keyword or an attribute without its optional underscores: `x` for `x`, `__x` and `__x__`.
inline std::string_view plain(std::string_view word) {
    if (base::take_prefix(word, "__")) {
        base::take_suffix(word, "__");
    }
    return word;
}

} // namespace clc
