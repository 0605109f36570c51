#include "compiler/preprocess/literals.hpp"

#include "base/text/numbers.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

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

/// Takes what follows a backslash.
char take_escape(const Token& token, std::string_view& text) {
    constexpr std::string_view letters = "abefnrtv";
    constexpr std::string_view meanings = "\a\b\x1b\f\n\r\t\v";
    const char first = text.front();
    const bool is_hex = first == 'x';
    if (first == 'u' || first == 'U') {
        throw Error(token.location, "universal character names are not supported");
    }
    if (!is_hex && (first < '0' || first > '7')) {
        text.remove_prefix(1);
        const std::size_t known = letters.find(first);
        return known == std::string_view::npos ? first : meanings[known];
    }
    const std::string_view digits = is_hex ? text.substr(1) : text.substr(0, 3);
    unsigned char value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, is_hex ? 16 : 8);
    if (error != std::errc()) {
        throw Error(token.location, "an escape sequence is out of range");
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return static_cast<char>(value);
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
    const std::string bytes = read_quoted(token);
    if (bytes.size() != 1) {
        throw Error(token.location, "a character constant must have one byte");
    }
    return static_cast<signed char>(bytes.front());
}

std::string_view inside_quotes(std::string_view literal) {
    literal.remove_prefix(literal.starts_with('L') ? 2 : 1);
    return literal.substr(0, literal.size() - 1);
}

std::string read_quoted(const Token& token) {
    if (token.text.starts_with('L')) {
        throw Error(token.location, "wide characters are not supported");
    }
    std::string_view text = inside_quotes(token.text);
    std::string bytes;
    while (!text.empty()) {
        const char next = text.front();
        text.remove_prefix(1);
        bytes += next == '\\' && !text.empty() ? take_escape(token, text) : next;
    }
    return bytes;
}

} // namespace clc
