#include "compiler/parse/token_stream.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/keywords.hpp"

#include <bit>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <utility>

namespace clc {
namespace {

/// What `#pragma pack` has said so far.
class Packing {
public:
    std::size_t limit() const { return limit_; }

    /// Takes pack(), pack(n), and pack(push) or pack(pop) with an optional label and number.
    void follow(std::string_view pragma) {
        if (!base::take_prefix(pragma, "pack")) {
            return;
        }
        std::string_view action;
        std::string_view label;
        std::optional<std::size_t> number;
        constexpr std::string_view separators = " (),";
        for (auto at = pragma.find_first_not_of(separators); at != std::string_view::npos;) {
            const std::size_t end = pragma.find_first_of(separators, at);
            const std::string_view word = pragma.substr(at, end - at);
            if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) {
                number = std::strtoul(std::string(word).c_str(), nullptr, 0);
            } else {
                (action.empty() ? action : label) = word;
            }
            at = pragma.find_first_not_of(separators, end);
        }
        // Compilers ignore the whole pragma for a wrong word or number.
        const std::size_t bytes = number.value_or(0);
        const bool is_valid_limit = bytes == 0 || (bytes <= 16 && std::has_single_bit(bytes));
        if (!is_one_of(action, {"", "push", "pop"}) || !is_valid_limit) {
            return;
        }
        if (action == "push") {
            saved_.push_back({label, limit_});
        } else if (action == "pop") {
            pop(label);
        }
        limit_ = number || action.empty() ? bytes : limit_;
    }

private:
    struct Saved {
        std::string_view label;
        std::size_t limit;
    };

    void pop(std::string_view label) {
        const auto found = std::find_if(saved_.rbegin(), saved_.rend(), [&](const Saved& saved) {
            return label.empty() || saved.label == label;
        });
        if (found != saved_.rend()) {
            limit_ = found->limit;
            saved_.erase(std::prev(found.base()), saved_.end());
        }
    }

    std::size_t limit_ = 0;
    std::vector<Saved> saved_;
};

bool forbids_contraction(std::string pragma) {
    std::erase(pragma, ' ');
    return pragma.starts_with("OPENCLFP_CONTRACTOFF") || pragma.starts_with("STDCFP_CONTRACTOFF") ||
           (pragma.starts_with("clangfp") && pragma.find("contract(off)") != std::string::npos);
}

/// The count of an unroll pragma; 0 for all the way. One whose count is not a plain number is
/// ignored, which is safe for a hint.
std::optional<std::uint16_t> read_unroll(std::string_view pragma) {
    if (pragma == "nounroll") {
        return 1;
    }
    if (!base::take_prefix(pragma, "unroll")) {
        return std::nullopt;
    }
    const std::size_t first = pragma.find_first_not_of(" (");
    if (first == std::string_view::npos) {
        return 0;
    }
    const char* const last = pragma.data() + pragma.find_last_not_of(" )") + 1;
    std::uint16_t count = 0;
    const auto [end, error] = std::from_chars(pragma.data() + first, last, count);
    return error == std::errc() && end == last ? std::optional(std::max<std::uint16_t>(count, 1))
                                               : std::nullopt;
}

} // namespace

TokenStream::TokenStream(const Tokens& tokens) {
    Packing packing;
    std::optional<std::uint16_t> unroll;
    entries_.reserve(tokens.list.size());
    for (const Token& token : tokens.list) {
        if (token.kind == Token::Kind::pragma && token.text == link_pragma) {
            packing = {};
            entries_.push_back({&token, 0, std::nullopt});
        } else if (token.kind == Token::Kind::pragma) {
            packing.follow(token.text);
            unroll = read_unroll(token.text);
            may_contract_ = may_contract_ && !forbids_contraction(token.text);
        } else {
            entries_.push_back({&token, static_cast<std::uint8_t>(packing.limit()),
                                std::exchange(unroll, std::nullopt)});
        }
    }
}

bool TokenStream::next_file() {
    const bool has_more = peek().kind == Token::Kind::pragma;
    position_ += has_more ? 1U : 0U;
    return has_more;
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
