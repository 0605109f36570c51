#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kiln::detail {

/// ASCII only, so the locale has no say.
std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::string join(std::span<const std::string> words, std::string_view separator = ", ");
void replace_all(std::string& text, std::string_view from, std::string_view to);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_identifier_char(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}
/// The letters, digits and underscores that `text` starts with.
std::string_view leading_word(std::string_view text);

/// "; did you mean 'x'?" for the candidate that `word` is probably a typo of, else nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

} // namespace kiln::detail
