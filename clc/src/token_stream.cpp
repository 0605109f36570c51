#include "token_stream.hpp"

#include "words.hpp"

#include <charconv>
#include <utility>

namespace clc {
namespace {

/// Takes pack(), pack(n), pack(push), pack(push, n) and pack(pop). The top of `stack` is in force.
void follow_pack(std::string_view pragma, std::vector<std::size_t>& stack) {
    if (!pragma.starts_with("pack")) {
        return;
    }
    if (pragma.find("pop") != std::string_view::npos) {
        if (stack.size() > 1) {
            stack.pop_back();
        }
    } else if (pragma.find("push") != std::string_view::npos) {
        stack.push_back(stack.back());
    } else {
        stack.back() = 0;
    }
    const std::string_view digits =
        pragma.substr(std::min(pragma.find_first_of("123456789"), pragma.size()));
    std::from_chars(digits.data(), digits.data() + digits.size(), stack.back());
}

/// A count that is more than a number is left to the compiler, since this is only a hint.
std::optional<std::size_t> read_unroll(std::string_view pragma) {
    if (pragma == "nounroll") {
        return 1;
    }
    if (!take_prefix(pragma, "unroll")) {
        return std::nullopt;
    }
    const std::size_t first = pragma.find_first_not_of(" (");
    if (first == std::string_view::npos) {
        return 0;
    }
    const char* const last = pragma.data() + pragma.find_last_not_of(" )") + 1;
    std::uint16_t count = 0;
    const auto [end, error] = std::from_chars(pragma.data() + first, last, count);
    return error == std::errc() && end == last
               ? std::optional<std::size_t>(std::max<std::size_t>(count, 1))
               : std::nullopt;
}

} // namespace

TokenStream::TokenStream(const Tokens& tokens) {
    std::vector<std::size_t> packing{0};
    std::optional<std::size_t> unroll;
    entries_.reserve(tokens.list.size());
    for (const Token& token : tokens.list) {
        if (token.kind == Token::Kind::pragma) {
            follow_pack(token.text, packing);
            unroll = read_unroll(token.text);
            may_contract_ = may_contract_ && !token.text.ends_with("FP_CONTRACT OFF");
        } else {
            entries_.push_back({&token, packing.back(), std::exchange(unroll, std::nullopt)});
        }
    }
}

const Token& TokenStream::peek(std::size_t ahead) const {
    return *entries_[std::min(position_ + ahead, entries_.size() - 1)].token;
}

const Token& TokenStream::take() {
    const Token& token = peek();
    position_ += at_end() ? 0U : 1U;
    return token;
}

bool TokenStream::accept(std::string_view text) {
    const bool found = at(text);
    if (found) {
        take();
    }
    return found;
}

const Token& TokenStream::expect(std::string_view text) {
    if (!at(text)) {
        fail_expecting("'" + std::string(text) + "'");
    }
    return take();
}

void TokenStream::skip_brackets() {
    std::size_t depth = 0;
    do {
        depth += at("(") || at("[") || at("{") ? 1U : 0U;
        depth -= depth > 0 && (at(")") || at("]") || at("}")) ? 1U : 0U;
        take();
    } while (depth > 0 && !at_end());
}

void TokenStream::fail(const std::string& message) const { throw Error(peek().location, message); }

void TokenStream::fail_expecting(std::string_view what) const {
    fail("expected " + std::string(what) +
         (at_end() ? " before the end of the program" : ", but found '" + peek().text + "'"));
}

} // namespace clc
