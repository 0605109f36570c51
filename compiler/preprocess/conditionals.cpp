// `#if` and its relatives.
#include "compiler/preprocess/condition.hpp"
#include "compiler/preprocess/directives.hpp"
#include "compiler/preprocess/keywords.hpp"

namespace clc {

bool is_conditional_directive(std::string_view name) {
    return is_one_of(name,
                     {"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"});
}

/// Whether the condition of an `#if`, an `#else` or one of their relatives is met.
bool Directives::holds(const RawToken& directive, RawTokens line) {
    if (directive.text.ends_with("def")) {
        const bool is_defined = expander_.is_defined(macro_name_in(line, directive.location));
        return is_defined != directive.text.ends_with("ndef");
    }
    try {
        return directive.text == "else" ||
               evaluate_condition(std::move(line), directive.location, expander_);
    } catch (const Error&) {
        if (!input_.lacks_system_headers) {
            throw;
        }
        return false;
    }
}

/// Follows one directive, and says whether the lines after it count.
bool Directives::enters_branch(const RawToken& directive, RawTokens line) {
    File& file = files_.back();
    const std::string name(directive.text);
    if (name.starts_with("if")) {
        const bool may_be_guard = file.is_at_start && name == "ifndef" && !line.empty();
        file.conditionals.push_back(
            {.location = directive.location, .guard = may_be_guard ? line.front().name : nullptr});
    } else if (file.conditionals.empty()) {
        throw Error(directive.location, "#" + name + " has no #if before it");
    } else if (name == "endif") {
        const Name* const guard = file.conditionals.back().guard;
        if (guard != nullptr && file.position.peek().is(Token::Kind::end)) {
            file.header->guard = guard;
        }
        file.conditionals.pop_back();
        return true;
    } else if (file.conditionals.back().has_else) {
        throw Error(directive.location, "#" + name + " comes after #else");
    } else {
        file.conditionals.back().guard = nullptr;
    }
    Conditional& conditional = file.conditionals.back();
    conditional.has_else = name == "else";
    if (conditional.has_taken_branch) {
        return false;
    }
    conditional.has_taken_branch = holds(directive, std::move(line));
    return conditional.has_taken_branch;
}

void Directives::obey_conditional(const RawToken& directive, RawTokens line) {
    OpenFile& position = files_.back().position;
    // Among the skipped lines, only the nesting of conditionals matters.
    std::size_t skipped_depth = 0;
    for (bool counts = enters_branch(directive, std::move(line)); !counts;) {
        position.skip_to_directive();
        if (!position.at_directive()) {
            return;
        }
        const RawTokens next = position.take_directive();
        const std::string_view name = next.empty() ? "" : next.front().text;
        if (!is_conditional_directive(name)) {
            continue;
        }
        if (name.starts_with("if")) {
            ++skipped_depth;
        } else if (skipped_depth == 0) {
            counts = enters_branch(next.front(), RawTokens(next.begin() + 1, next.end()));
        } else if (name == "endif") {
            --skipped_depth;
        }
    }
}

} // namespace clc
