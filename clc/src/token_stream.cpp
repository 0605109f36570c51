#include "token_stream.hpp"

#include <algorithm>
#include <charconv>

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

} // namespace

TokenStream::TokenStream(const Tokens& tokens) {
    std::vector<std::size_t> packing{0};
    entries_.reserve(tokens.list.size());
    for (const Token& token : tokens.list) {
        if (token.kind == Token::Kind::pragma) {
            follow_pack(token.text, packing);
        } else {
            entries_.push_back({&token, packing.back()});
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
