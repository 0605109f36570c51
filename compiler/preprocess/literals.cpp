#include "compiler/preprocess/literals.hpp"

#include "base/text/numbers.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <climits>

namespace clc {
namespace {

[[noreturn]] void refuse_number(const Token& token) {
    throw Error(token.location, "'" + token.text + "' is not a valid number");
}

NumberLiteral read_floating(const Token& token, const std::string& text) {
    std::string_view suffix = text;
    const double value = base::take_double(suffix);
    if (!suffix.empty() && suffix != "f" && suffix != "h") {
        refuse_number(token);
    }
    // Rounding to double first, and then to float, could give another value.
    std::string_view digits = text;
    return {.is_floating = true,
            .floating = suffix == "f" ? base::take_float(digits) : value,
            .size_suffix = std::string(suffix)};
}

NumberLiteral read_integer(const Token& token, std::string_view text) {
    int base = text.starts_with('0') ? 8 : 10;
    if (text.starts_with("0x") || text.starts_with("0b")) {
        base = text[1] == 'x' ? 16 : 2;
        text.remove_prefix(2);
    }
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error == std::errc::result_out_of_range) {
        throw Error(token.location, "'" + token.text + "' is too large for any integer type");
    }
    std::string_view suffix(end, text.data() + text.size());
    const bool is_unsigned = suffix.starts_with('u') || suffix.ends_with('u');
    if (is_unsigned) {
        suffix = suffix.substr(suffix.starts_with('u') ? 1 : 0, suffix.size() - 1);
    }
    if (error != std::errc() || !(suffix.empty() || suffix == "l" || suffix == "ll")) {
        refuse_number(token);
    }
    return {.integer = value,
            .is_decimal = base == 10,
            .has_unsigned_suffix = is_unsigned,
            .size_suffix = std::string(suffix)};
}

/// Takes what follows a backslash, and returns the number that it stands for.
std::uint32_t take_escape(const Token& token, std::string_view& text) {
    constexpr std::string_view letters = "abefnrtv";
    constexpr std::string_view meanings = "\a\b\x1b\f\n\r\t\v";
    const char first = text.front();
    const bool is_octal = first >= '0' && first <= '7';
    if (!is_octal && first != 'x' && first != 'u' && first != 'U') {
        text.remove_prefix(1);
        const std::size_t known = letters.find(first);
        return static_cast<unsigned char>(known == std::string_view::npos ? first
                                                                          : meanings[known]);
    }
    const std::size_t named_digits = first == 'u' ? 4 : 8;
    const std::string_view digits =
        is_octal ? text.substr(0, 3) : text.substr(1, first == 'x' ? text.size() : named_digits);
    std::uint32_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, is_octal ? 8 : 16);
    const bool is_byte = (is_octal || first == 'x') && !token.text.starts_with('L');
    if (error != std::errc() || (is_byte && value > UCHAR_MAX)) {
        throw Error(token.location, "an escape sequence is out of range");
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

/// A literal's characters: bytes, or for `char32_t` code points.
template <class Character> std::basic_string<Character> characters_of(const Token& token) {
    using boost::locale::conv::utf_to_utf;
    std::string_view text = inside_quotes(token.text);
    std::basic_string<Character> characters;
    while (true) {
        const std::string plain(text.substr(0, text.find('\\')));
        if constexpr (sizeof(Character) == 1) {
            characters += plain;
        } else {
            characters += utf_to_utf<Character>(plain);
        }
        if (plain.size() + 1 >= text.size()) {
            return characters;
        }
        text.remove_prefix(plain.size() + 1);
        const bool names_character = text.front() == 'u' || text.front() == 'U';
        const std::uint32_t value = take_escape(token, text);
        characters += names_character ? utf_to_utf<Character>(std::u32string(1, value))
                                      : std::basic_string(1, static_cast<Character>(value));
    }
}

} // namespace

NumberLiteral read_number(const Token& token) {
    std::string text = token.text;
    std::ranges::transform(text, text.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    const bool is_floating =
        text.find_first_of(text.starts_with("0x") ? "p" : ".e") != std::string::npos;
    return is_floating ? read_floating(token, text) : read_integer(token, text);
}

int read_character(const Token& token) {
    const bool is_wide = token.text.starts_with('L');
    const std::u32string wide = read_wide(token);
    if (wide.empty() || (is_wide && wide.size() > 1)) {
        throw Error(token.location, "a character constant must have one character");
    }
    if (is_wide) {
        return static_cast<int>(wide.front());
    }
    // Several bytes make one number, with the last as its lowest.
    const std::string bytes = read_quoted(token);
    std::uint32_t value = 0;
    for (const char byte : bytes) {
        value = (value << 8U) | static_cast<unsigned char>(byte);
    }
    return bytes.size() == 1 ? static_cast<signed char>(value) : static_cast<int>(value);
}

std::string_view inside_quotes(std::string_view literal) {
    literal.remove_prefix(literal.starts_with('L') ? 2 : 1);
    return literal.substr(0, literal.size() - 1);
}

std::string read_quoted(const Token& token) { return characters_of<char>(token); }

std::u32string read_wide(const Token& token) { return characters_of<char32_t>(token); }

} // namespace clc
