#include "compiler/analysis/long_long.hpp"

#include "compiler/preprocess/keywords.hpp"

#include <set>

namespace clc {
namespace {

bool has_long_long_suffix(std::string_view number) {
    const std::string_view suffix = number.substr(number.find_last_not_of("uUlL") + 1);
    return std::ranges::count(suffix, 'l') + std::ranges::count(suffix, 'L') == 2;
}

/// Whether C allows the word between the two `long`s, as in `long unsigned long`.
bool may_stand_between_longs(std::string_view word) {
    return is_one_of(plain(word),
                     {"signed", "unsigned", "int", "const", "volatile", "static", "extern",
                      "typedef", "inline", "global", "constant", "local", "private"});
}

} // namespace

std::vector<Error> long_long_warnings(const Tokens& tokens) {
    const std::string widths = " has 128 bits on OpenCL drivers and 64 on CUDA; ";
    std::vector<Error> warnings;
    std::set<std::pair<std::uint32_t, std::uint32_t>> lines;
    const auto warn = [&](const Token& token, const std::string& message) {
        if (lines.emplace(token.location.file, token.location.line).second) {
            warnings.emplace_back(token.location, message);
        }
    };
    bool is_after_long = false;
    for (const Token& token : tokens.list) {
        if (token.kind == Token::Kind::number && has_long_long_suffix(token.text)) {
            warn(token, "'" + token.text + "'" + widths + "write it with one L, for 64 everywhere");
        } else if (token.text == "long" && is_after_long) {
            warn(token, "'long long'" + widths + "write 'long', for 64 everywhere");
        }
        is_after_long =
            token.text == "long" || (is_after_long && may_stand_between_longs(token.text));
    }
    return warnings;
}

} // namespace clc
