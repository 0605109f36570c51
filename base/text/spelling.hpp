#pragma once

#include <span>
#include <string>
#include <string_view>

namespace base {

/// "; did you mean 'x'?" for the candidate that `word` is probably a typo of, else nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

} // namespace base
