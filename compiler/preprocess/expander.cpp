#include "compiler/preprocess/expander.hpp"

#include <utility>

#include <ranges>

namespace clc {

Expander::Directive::Directive(Expander& expander, RawTokens tokens)
    : expander_(expander), outer_depth_(expander.frames_.size()),
      was_in_directive_(std::exchange(expander.in_directive_, true)) {
    expander.frames_.push_back({std::move(tokens)});
}

Expander::Directive::~Directive() {
    while (expander_.frames_.size() > outer_depth_) {
        expander_.pop();
    }
    expander_.in_directive_ = was_in_directive_;
}

RawTokens Expander::expand_directive(RawTokens tokens) {
    const Directive directive(*this, std::move(tokens));
    return read_to_end();
}

bool Expander::is_defined(const Name& name) {
    if (name.macro == nullptr && !name.was_undefined && name.text != "defined") {
        undefined_names_.emplace(name.text);
    }
    return name.macro != nullptr;
}

RawToken Expander::next_unexpanded() {
    while (!frames_.empty() && frames_.back().macro != nullptr &&
           frames_.back().at == frames_.back().tokens.size()) {
        pop();
    }
    RawToken token;
    if (frames_.empty()) {
        token = input_.next_in_file();
    } else if (Frame& frame = frames_.back(); frame.at < frame.tokens.size()) {
        token = frame.tokens[frame.at++];
    }
    const Macro* const macro = token.name != nullptr ? token.name->macro : nullptr;
    token.is_blocked = token.is_blocked || (macro != nullptr && macro->is_being_expanded);
    token.after_blank = std::exchange(owes_blank_, false) || token.after_blank;
    return token;
}

RawToken Expander::next() {
    while (true) {
        const RawToken token = next_unexpanded();
        if (token.name == nullptr || token.is_blocked) {
            return token;
        }
        // In a directive, `is_defined` also records the names that are no macros.
        const bool is_macro =
            in_directive_ ? is_defined(*token.name) : token.name->macro != nullptr;
        if (!is_macro) {
            return token;
        }
        Macro& macro = *token.name->macro;
        if (macro.kind == Macro::Kind::computed || macro.kind == Macro::Kind::question) {
            return compute(token, macro);
        }
        if (macro.kind == Macro::Kind::function && !goes_on_with_parenthesis()) {
            return token;
        }
        expand(token, macro);
    }
}

RawTokens Expander::read_to_end() {
    RawTokens tokens;
    for (RawToken token = next(); !token.is(Token::Kind::end); token = next()) {
        tokens.push_back(token);
    }
    return tokens;
}

void Expander::push(Frame frame, Location where) {
    constexpr std::size_t max_depth = 256;
    if (frames_.size() >= max_depth) {
        throw Error(where,
                    "macros are nested deeper than the limit of " + std::to_string(max_depth));
    }
    if (frame.macro != nullptr) {
        frame.macro->is_being_expanded = true;
    }
    frames_.push_back(std::move(frame));
}

void Expander::pop() {
    if (Macro* const macro = frames_.back().macro) {
        macro->is_being_expanded = false;
    }
    frames_.pop_back();
}

void Expander::count_tokens(std::size_t count, Location where) {
    constexpr std::size_t max_tokens = 5'000'000;
    tokens_made_ += count;
    if (tokens_made_ > max_tokens) {
        throw Error(where, "macros expand to more than the limit of " + std::to_string(max_tokens) +
                               " tokens");
    }
}

bool Expander::goes_on_with_parenthesis() {
    for (const auto& frame : std::views::reverse(frames_)) {
        if (frame.at < frame.tokens.size()) {
            return frame.tokens[frame.at].is('(');
        }
        if (frame.macro == nullptr) {
            return false;
        }
    }
    return input_.file_goes_on_with_parenthesis();
}

void Expander::expand(const RawToken& name, Macro& macro) {
    Call call{.name = name, .macro = macro, .last_line = name.current_line};
    if (macro.kind == Macro::Kind::function) {
        read_arguments(call);
    }
    RawTokens replacement = substitute(macro.body, call);
    for (RawToken& token : replacement) {
        token.location = name.location;
    }
    if (!replacement.empty()) {
        replacement.front().after_blank = false;
    }
    push({std::move(replacement), &macro}, name.location);
    owes_blank_ = name.after_blank;
}

void Expander::read_arguments(Call& call) {
    const std::size_t wanted = call.macro.parameters.size();
    std::vector<Argument>& arguments = call.arguments;
    const auto fail = [&](const std::string& problem) {
        throw Error(call.name.location,
                    "the macro '" + std::string(call.name.text) + "' " + problem);
    };
    next_unexpanded();
    arguments.reserve(wanted);
    arguments.emplace_back();
    std::size_t depth = 0;
    RawToken token = next_unexpanded();
    for (; depth > 0 || !token.is(')'); token = next_unexpanded()) {
        if (token.is(Token::Kind::end)) {
            fail("has no ')' after its arguments");
        }
        const bool is_in_variadic = call.macro.is_variadic && arguments.size() == wanted;
        if (token.is(',') && depth == 0 && !is_in_variadic) {
            arguments.emplace_back();
            continue;
        }
        depth += token.is('(') ? 1U : 0U;
        depth -= token.is(')') ? 1U : 0U;
        arguments.back().tokens.push_back(token);
    }
    call.last_line = token.current_line;

    const bool has_none = arguments.size() == 1 && arguments.front().tokens.empty();
    call.leaves_out_variadic = call.macro.is_variadic && arguments.size() + 1 == wanted;
    const bool count_fits = arguments.size() == wanted || (wanted == 0 && has_none);
    if (!count_fits && !call.leaves_out_variadic) {
        fail("takes " + std::to_string(wanted) + " arguments, but got " +
             std::to_string(arguments.size()));
    }
    arguments.resize(wanted);
}

RawToken Expander::compute(const RawToken& name, const Macro& macro) {
    RawTokens operand;
    if (macro.kind == Macro::Kind::question) {
        if (!goes_on_with_parenthesis()) {
            throw Error(name.location, "'" + std::string(name.text) + "' needs an operand");
        }
        const Macro takes_all{.parameters = {nullptr}, .is_variadic = true};
        Call call{name, takes_all};
        read_arguments(call);
        operand = std::move(call.arguments.front().tokens);
    }
    RawToken value = name;
    value.text = macros_.keep(input_.value_of(name, operand));
    value.kind = first_token_of(value.text).first;
    value.name = nullptr;
    return value;
}

/// An argument with its macros expanded. That is done when the body first needs it, and only once.
const RawTokens& Expander::expanded(Argument& argument, Location where) {
    bool has_work = false;
    for (const RawToken& token : argument.tokens) {
        has_work |= token.name != nullptr && (in_directive_ || token.name->macro != nullptr);
    }
    if (has_work && !argument.expanded) {
        // Nested calls rescan their arguments at each level, so this counts towards the limit too.
        count_tokens(argument.tokens.size() / 8, where);
        push({argument.tokens}, where);
        argument.expanded = read_to_end();
        pop();
    }
    return argument.expanded ? *argument.expanded : argument.tokens;
}

} // namespace clc
