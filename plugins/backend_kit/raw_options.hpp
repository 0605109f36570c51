#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace kiln::kit {

/// Throws a Failure if a word of a raw option starts with one of `prefixes`. These are the options,
/// such as -I, that make a compiler read files which are not part of the cache key.
void refuse_file_options(std::span<const std::string> options,
                         std::initializer_list<std::string_view> prefixes);

/// For a compiler that gets each raw option as one argument. Throws a Failure for one that holds
/// several, or half of one.
void require_whole_options(std::span<const std::string> options);

} // namespace kiln::kit
