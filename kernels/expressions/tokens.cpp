#include "expressions/tokens.hpp"

#include <algorithm>
#include <array>

namespace kiln::algorithms::detail {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_name(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/// The length of `text` up to the end of the first `mark` from `start` on, or all of it.
std::size_t length_through(std::string_view text, std::string_view mark, std::size_t start) {
    const std::size_t found = text.find(mark, start);
    return found == std::string_view::npos ? text.size() : found + mark.size();
}

std::string_view skip_blanks(std::string_view text) {
    while (!text.empty()) {
        if (text.starts_with("//") || text.starts_with("/*")) {
            text.remove_prefix(length_through(text, text[1] == '/' ? "\n" : "*/", 2));
        } else if (is_one_of(text.front(), " \t\r\n")) {
            text.remove_prefix(1);
        } else {
            break;
        }
    }
    return text;
}

std::size_t token_length(std::string_view text) {
    const bool is_number =
        is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]));
    if (is_number || is_in_name(text[0])) {
        const auto goes_on = [&](std::size_t at) {
            const bool signs_exponent =
                is_one_of(text[at], "+-") && is_one_of(text[at - 1], "eEpP");
            return is_in_name(text[at]) || (is_number && (text[at] == '.' || signs_exponent));
        };
        std::size_t length = 1;
        while (length < text.size() && goes_on(length)) {
            ++length;
        }
        return length;
    }
    if (text[0] == '\'') {
        return length_through(text, "'", text.starts_with("'\\") ? 3 : 2);
    }
    constexpr std::array pairs{"||", "&&", "==", "!=", "<=", ">=", "<<", ">>", "++", "--", "->"};
    return std::ranges::count(pairs, text.substr(0, 2)) != 0 ? 2 : 1;
}

} // namespace

int Token::nesting() const {
    return static_cast<int>(is_one_of(text[0], "([{")) -
           static_cast<int>(is_one_of(text[0], ")]}"));
}

bool Token::ends_operand() const {
    return is_in_name(text.back()) || is_one_of(text.back(), ")]}.'");
}

std::vector<Token> tokens_of(std::string_view expression) {
    std::vector<Token> tokens;
    for (std::string_view rest = skip_blanks(expression); !rest.empty();
         rest = skip_blanks(expression)) {
        const std::size_t length = token_length(rest);
        const std::size_t spaced = expression.size() - rest.size() + length;
        tokens.push_back({rest.substr(0, length), expression.substr(0, spaced)});
        expression.remove_prefix(spaced);
    }
    return tokens;
}

} // namespace kiln::algorithms::detail
