#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace clc {

/// The words of a list that single spaces separate.
inline std::vector<std::string_view> words_of(std::string_view list) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < list.size(); start += words.back().size() + 1) {
        words.push_back(list.substr(start, list.find(' ', start) - start));
    }
    return words;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Each drops the part from `text` and returns true, if it is there.
inline bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}
inline bool take_suffix(std::string_view& text, std::string_view suffix) {
    const bool found = text.ends_with(suffix);
    text.remove_suffix(found ? suffix.size() : 0);
    return found;
}

/// Keywords and attributes may be spelled `x`, `__x` or `__x__`.
inline std::string_view plain(std::string_view word) {
    if (take_prefix(word, "__")) {
        take_suffix(word, "__");
    }
    return word;
}

} // namespace clc
