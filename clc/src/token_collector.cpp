#include "token_collector.hpp"

#include <algorithm>
#include <array>

namespace clc {
namespace {

constexpr std::size_t max_tokens = 20'000'000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool starts_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

std::string_view without_digraph(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> digraphs{
        {{"<%", "{"}, {"%>", "}"}, {"<:", "["}, {":>", "]"}}};
    for (const auto& [digraph, plain] : digraphs) {
        if (text == digraph) {
            return plain;
        }
    }
    return text;
}

} // namespace

Token::Kind kind_of(std::string_view text) {
    if (is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]))) {
        return Token::Kind::number;
    }
    if (text.size() > 1 && (text.back() == '"' || text.back() == '\'')) {
        return text.back() == '"' ? Token::Kind::string : Token::Kind::character;
    }
    return starts_word(text[0]) ? Token::Kind::identifier : Token::Kind::punctuator;
}

Location TokenCollector::locate(std::string_view file, std::size_t line, std::size_t column) {
    auto known = file_indices_.find(file);
    if (known == file_indices_.end()) {
        known = file_indices_.emplace(file, tokens_.files.size()).first;
        tokens_.files.emplace_back(file);
    }
    return {known->second, static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(column)};
}

// Wave splits the numbers that C++98 doesn't have, such as 0x1.8p-3f and 1.0h.
bool TokenCollector::continues_number(std::string_view text) const {
    if (after_blank_ || tokens_.list.back().kind != Token::Kind::number) {
        return false;
    }
    const std::string& number = tokens_.list.back().text;
    if (text == "+" || text == "-") {
        const bool is_hex = number.starts_with("0x") || number.starts_with("0X");
        return std::string_view(is_hex ? "pP" : "eE").find(number.back()) != std::string_view::npos;
    }
    return is_digit(text[0]) || starts_word(text[0]) || (text[0] == '.' && text != "...");
}

void TokenCollector::add(std::string_view text, Location location) {
    if (text.empty()) {
        return;
    }
    if (in_pragma_ || continues_number(text)) {
        tokens_.list.back().text += text;
    } else if (tokens_.list.size() < max_tokens) {
        tokens_.list.push_back({kind_of(text), std::string(without_digraph(text)), location});
    } else {
        throw Error(location, "the program expands to more than the limit of " +
                                  std::to_string(max_tokens) + " tokens");
    }
    after_blank_ = false;
    if (text == ")") {
        fold_pragma_operator();
    }
}

// Wave leaves `_Pragma("text")` as four tokens.
void TokenCollector::fold_pragma_operator() {
    std::vector<Token>& list = tokens_.list;
    if (list.size() < 4 || list.end()[-4].text != "_Pragma" ||
        list.end()[-2].kind != Token::Kind::string) {
        return;
    }
    const std::string& literal = list.end()[-2].text;
    const Token pragma{Token::Kind::pragma, literal.substr(1, literal.size() - 2),
                       list.end()[-4].location};
    list.resize(list.size() - 4);
    list.push_back(pragma);
}

void TokenCollector::add_blank() {
    if (in_pragma_ && !after_blank_) {
        tokens_.list.back().text += ' ';
    }
    after_blank_ = true;
}

void TokenCollector::add_newline() {
    if (in_pragma_ && tokens_.list.back().text.ends_with(' ')) {
        tokens_.list.back().text.pop_back();
    }
    in_pragma_ = false;
    after_blank_ = true;
}

void TokenCollector::start_pragma(Location location) {
    tokens_.list.push_back({Token::Kind::pragma, "", location});
    in_pragma_ = true;
    after_blank_ = true;
}

void TokenCollector::finish() {
    const Location last = tokens_.list.empty() ? locate("", 0, 0) : tokens_.list.back().location;
    tokens_.list.push_back({Token::Kind::end, "", last});
}

} // namespace clc
