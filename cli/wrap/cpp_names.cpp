#include "cli/wrap/cpp_names.hpp"

#include "base/text/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace kiln::cli {
namespace {

bool is_letter_or_digit(char c) { return c != '_' && base::is_identifier_char(c); }

/// The keywords, and the macros and namespaces that a header can't avoid.
constexpr std::string_view cpp_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq assert errno offsetof linux unix stdin stdout stderr"
    " BUFSIZ EOF NULL kiln std ";

} // namespace

bool CppNames::is_usable(const std::string& name) {
    return !name.empty() && !base::is_digit(name.front()) &&
           std::ranges::all_of(name, base::is_identifier_char) &&
           cpp_words.find(' ' + name + ' ') == std::string_view::npos;
}

std::string CppNames::claim(std::string wanted) {
    std::ranges::replace_if(wanted, [](char c) { return !is_letter_or_digit(c); }, '_');
    while (!is_usable(wanted) || !taken_.insert(wanted).second) {
        wanted += '_';
    }
    return wanted;
}

std::string class_name_for(const std::string& file) {
    std::string name;
    bool starts_word = true;
    for (const char c : std::filesystem::path(file).stem().string()) {
        if (is_letter_or_digit(c)) {
            const bool is_lower_case = c >= 'a' && c <= 'z';
            name += starts_word && is_lower_case ? static_cast<char>(c - 'a' + 'A') : c;
        }
        starts_word = !is_letter_or_digit(c);
    }
    return CppNames::is_usable(name) ? name : "Program" + name;
}

std::string cpp_string(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '?') {
            literal += {'\\', c};
        } else if (c < ' ' || c > '~') {
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
        } else {
            literal += c;
        }
    }
    return literal + '"';
}

} // namespace kiln::cli
