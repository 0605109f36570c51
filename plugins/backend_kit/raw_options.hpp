#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace kiln::kit {

/// Fails if a raw option starts with one of `prefixes`. They are those that make a compiler read
/// files that the cache would know nothing of.
void refuse_file_options(std::span<const std::string> options,
                         std::initializer_list<std::string_view> prefixes);

} // namespace kiln::kit
