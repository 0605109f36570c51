// Splits the expression at its weakest operators, and rewrites each part in turn.
#include "expressions/complex_arithmetic.hpp"

#include "building_blocks/operands.hpp"
#include "expressions/tokens.hpp"

#include <algorithm>
#include <span>

namespace kiln::algorithms::detail {
namespace {

using Tokens = std::span<const Token>;
using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words) { return std::ranges::count(words, word) != 0; }

/// A rewritten part of the expression.
struct Term {
    std::string text;
    bool is_complex = false;

    std::string as_complex() const { return is_complex ? text : "kiln_complex((" + text + "), 0)"; }
};

/// The places of those binary operators outside of any brackets.
std::vector<std::size_t> find_operators(Tokens tokens, Words operators) {
    std::vector<std::size_t> places;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        depth += tokens[at].nesting();
        if (depth == 0 && at != 0 && tokens[at - 1].ends_operand() &&
            is_among(tokens[at].text, operators)) {
            places.push_back(at);
        }
    }
    return places;
}

/// The place of the bracket that closes the first token, or the size if there is none.
std::size_t closing_bracket(Tokens tokens) {
    int depth = 0;
    const auto closes = [&](const Token& token) { return (depth += token.nesting()) == 0; };
    return static_cast<std::size_t>(std::ranges::find_if(tokens, closes) - tokens.begin());
}

bool is_parenthesised(Tokens tokens) {
    return !tokens.empty() && tokens[0].text == "(" && closing_bracket(tokens) + 1 == tokens.size();
}

Term join_terms(const Term& left, const Token& sign, const Term& right) {
    const std::string_view symbol = sign.text;
    const bool is_arithmetic = is_among(symbol, {"+", "-", "*", "/"});
    if (!(left.is_complex || right.is_complex) ||
        !(is_arithmetic || is_among(symbol, {"==", "!="}))) {
        return {left.text + std::string(sign.spaced) + right.text,
                symbol == "," && right.is_complex};
    }
    // A real factor stays real, so that it meets no infinite part with a zero.
    if (symbol == "*" && left.is_complex != right.is_complex) {
        const auto& [complex, real] =
            left.is_complex ? std::tie(left, right) : std::tie(right, left);
        return {"kiln_scale(" + complex.text + ", " + real.text + ')', true};
    }
    static const std::map<std::string_view, std::string> functions{
        {"+", "kiln_add"},    {"-", "kiln_subtract"}, {"*", "kiln_multiply"},
        {"/", "kiln_divide"}, {"==", "kiln_equal"},   {"!=", "!kiln_equal"}};
    return {functions.at(symbol) + '(' + left.as_complex() + ", " + right.as_complex() + ')',
            is_arithmetic};
}

// NOLINTBEGIN(misc-no-recursion): `rewrite` limits the depth
class Rewriter {
public:
    explicit Rewriter(const std::vector<std::string>& names) : names_(names) {}

    Term rewrite(Tokens tokens) {
        if (++depth_ > 500) {
            refuse("an expression of complex numbers", "it is nested too deeply");
        }
        Term term = split(tokens);
        --depth_;
        return term;
    }

private:
    Term split(Tokens tokens) {
        if (const auto commas = find_operators(tokens, {","}); !commas.empty()) {
            return chain(tokens, commas);
        }
        if (const auto marks = find_operators(tokens, {"?", ":"}); !marks.empty()) {
            return choice(tokens, marks);
        }
        for (const Words level :
             {Words{"||", "&&", "|", "^", "&"}, Words{"==", "!="},
              Words{"<", ">", "<=", ">=", "<<", ">>"}, Words{"+", "-"}, Words{"*", "/", "%"}}) {
            if (const auto places = find_operators(tokens, level); !places.empty()) {
                return chain(tokens, places);
            }
        }
        return operand(tokens);
    }

    /// Operators of one level, from left to right.
    Term chain(Tokens tokens, const std::vector<std::size_t>& places) {
        Term term = rewrite(tokens.first(places.front()));
        for (std::size_t index = 0; index < places.size(); ++index) {
            const std::size_t end = index + 1 < places.size() ? places[index + 1] : tokens.size();
            const Tokens right = tokens.first(end).subspan(places[index] + 1);
            term = join_terms(term, tokens[places[index]], rewrite(right));
        }
        return term;
    }

    /// `condition ? first : second`, in which either may be a choice again.
    Term choice(Tokens tokens, const std::vector<std::size_t>& marks) {
        int open = 0;
        const auto colon = std::ranges::find_if(
            marks, [&](std::size_t at) { return (open += tokens[at].text == "?" ? 1 : -1) == 0; });
        if (tokens[marks.front()].text != "?" || colon == marks.end()) {
            return chain(tokens, marks);
        }
        const Term condition = rewrite(tokens.first(marks.front()));
        const Term first = rewrite(tokens.first(*colon).subspan(marks.front() + 1));
        const Term second = rewrite(tokens.subspan(*colon + 1));
        const bool is_complex = first.is_complex || second.is_complex;
        return {condition.text + " ? " + (is_complex ? first.as_complex() : first.text) + " : " +
                    (is_complex ? second.as_complex() : second.text),
                is_complex};
    }

    Term operand(Tokens tokens) {
        if (tokens.empty()) {
            return {};
        }
        const std::string_view first = tokens[0].text;
        const std::string spaced(tokens[0].spaced);
        if (is_among(first, {"-", "+"})) {
            const Term rest = rewrite(tokens.subspan(1));
            return rest.is_complex ? Term{"kiln_scale(" + rest.text + ", " + spaced + "1)", true}
                                   : Term{spaced + rest.text};
        }
        if (tokens.size() == 1) {
            return {spaced, std::ranges::count(names_, first) != 0};
        }
        if (is_parenthesised(tokens)) {
            const Term inner = rewrite(tokens.subspan(1, tokens.size() - 2));
            return {spaced + inner.text + std::string(tokens.back().spaced), inner.is_complex};
        }
        return is_parenthesised(tokens.subspan(1)) ? call(tokens[0], tokens.subspan(1))
                                                   : anything_else(tokens);
    }

    Term call(const Token& function, Tokens arguments) {
        const Term given = rewrite(arguments);
        const std::string_view name = function.text;
        const bool gives_complex =
            is_among(name, {"complex", "polar"}) ||
            (given.is_complex && is_among(name, {"conj", "exp", "log", "sqrt"}));
        const bool gives_real =
            given.is_complex && is_among(name, {"real", "imag", "abs", "arg", "norm"});
        return {(gives_complex || gives_real ? " kiln_" + std::string(name)
                                             : std::string(function.spaced)) +
                    given.text,
                gives_complex};
    }

    /// Such as a cast or a struct's field. Only what it has in brackets is rewritten.
    Term anything_else(Tokens tokens) {
        std::string text;
        while (!tokens.empty()) {
            const bool starts_call = tokens.size() > 1 && tokens[0].nesting() == 0 &&
                                     tokens[0].ends_operand() && tokens[1].text == "(";
            const std::size_t open = starts_call ? 1 : 0;
            const std::size_t close = open + closing_bracket(tokens.subspan(open));
            if (tokens[open].nesting() <= 0 || close == tokens.size()) {
                text += tokens[0].spaced;
                tokens = tokens.subspan(1);
                continue;
            }
            text += starts_call ? call(tokens[0], tokens.subspan(1, close)).text
                                : std::string(tokens[0].spaced) +
                                      rewrite(tokens.subspan(1, close - 1)).text +
                                      std::string(tokens[close].spaced);
            tokens = tokens.subspan(close + 1);
        }
        return {text};
    }

    const std::vector<std::string>& names_;
    int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::string with_complex_arithmetic(std::string_view expression,
                                    const std::vector<std::string>& names,
                                    const ElementType& result) {
    const Term term = Rewriter(names).rewrite(tokens_of(expression));
    return result.is_complex ? term.as_complex() : term.text;
}

} // namespace kiln::algorithms::detail
