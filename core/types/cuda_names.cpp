#include "core/types/cuda_names.hpp"

#include "base/text/words.hpp"
#include "core/types/cpp_keywords.hpp"

#include <optional>
#include <utility>

namespace kiln::types {
namespace {

using base::is_one_of;

class NameScan {
public:
    explicit NameScan(const clc::Tokens& tokens) : tokens_(tokens) {}

    CudaNames run() {
        while (!at_end()) {
            scan_scope({});
        }
        return std::move(names_);
    }

private:
    struct Scope {
        /// Such as "ns::Outer::".
        std::string prefix{};
        bool is_record = false;
        /// Nothing in it can be named from outside, as in a template.
        bool is_hidden = false;
        std::size_t depth = 0;
    };

    /// What is known of the declaration that is being read.
    struct Declaration {
        bool is_template = false;
        bool is_typedef = false;
        bool is_constant = false;
        bool is_function = false;
        bool in_initializer = false;
        /// It has defined a type with no name, which a typedef would give one.
        bool has_unnamed_type = false;
        bool has_unnamed_enum = false;
    };

    const clc::Token& peek(std::size_t ahead = 0) const {
        return tokens_.list[std::min(at_ + ahead, tokens_.list.size() - 1)];
    }
    bool at_end() const { return peek().kind == clc::Token::Kind::end; }
    bool at(std::string_view text) const { return peek().text == text; }
    bool at_name() const {
        return peek().kind == clc::Token::Kind::identifier && !is_cpp_keyword(peek().text);
    }
    bool at_attribute() const {
        return (at("[") && peek(1).text == "[") ||
               (peek(1).text == "(" &&
                (peek().text.starts_with("__") || at("alignas") || at("decltype")));
    }
    bool accept(std::string_view text) {
        const bool found = at(text);
        at_ += found ? 1 : 0;
        return found;
    }

    /// One token, or all up to the bracket that closes it.
    void skip() {
        int depth = 0;
        do {
            depth += static_cast<int>(is_one_of(peek().text, {"(", "[", "{"})) -
                     static_cast<int>(is_one_of(peek().text, {")", "]", "}"}));
            ++at_;
        } while (depth > 0 && !at_end());
    }

    void skip_attribute() {
        at_ += at("[") ? 0U : 1U;
        skip();
    }

    void skip_angle_brackets() {
        int depth = 0;
        do {
            depth += static_cast<int>(at("<")) - static_cast<int>(at(">")) -
                     (2 * static_cast<int>(at(">>")));
            skip();
        } while (depth > 0 && !at_end() && !at(";") && !at("{"));
    }

    /// Up to and including the closing brace.
    void scan_scope(Scope scope) {
        constexpr std::size_t max_depth = 256;
        ++scope.depth;
        while (!at_end() && !accept("}")) {
            if (scope.depth > max_depth || peek().kind == clc::Token::Kind::pragma) {
                skip();
            } else if (at("namespace") || (at("extern") && peek(2).text == "{")) {
                scan_namespace(scope);
            } else if (!accept("inline")) {
                scan_declaration(scope);
            }
        }
    }

    /// `extern "C"` counts as one with no name.
    void scan_namespace(Scope scope) {
        for (++at_; !at_end() && !at("{") && !at(";"); skip()) {
            scope.prefix += at_name() && !at_attribute() ? peek().text + "::" : "";
        }
        if (accept("{")) {
            scan_scope(scope);
        }
    }

    void scan_declaration(const Scope& scope) {
        Declaration declaration;
        if (at("using") && peek(2).text == "=" && !scope.is_record) {
            names_.aliases.push_back(scope.prefix + peek(1).text);
        }
        while (!at_end() && !at("}") && !accept(";")) {
            if (at("{") && declaration.is_function) {
                skip();
                return;
            }
            if (declaration.in_initializer || declaration.is_function) {
                declaration.in_initializer = declaration.in_initializer && !at(",");
                note_members_and_skip(scope);
            } else if (accept("template")) {
                declaration.is_template = true;
            } else if (at("<")) {
                skip_angle_brackets();
            } else if (at_attribute()) {
                skip_attribute();
            } else if (!scan_definition(scope, declaration)) {
                scan_token(scope, declaration);
            }
        }
    }

    void scan_token(const Scope& scope, Declaration& declaration) {
        declaration.is_typedef = declaration.is_typedef || at("typedef");
        declaration.is_constant = declaration.is_constant || at("const") || at("constexpr");
        declaration.is_function = at("(") || at("operator");
        declaration.in_initializer = at("=");
        const std::string& next = peek(1).text;
        const bool can_be_named = at_name() && !scope.is_hidden && !declaration.is_template;
        if (declaration.is_typedef && at_name() &&
            (is_one_of(next, {";", ",", "["}) || next.starts_with("__"))) {
            if (declaration.has_unnamed_type) {
                names_.files.emplace(peek().text, file());
            }
            if (std::exchange(declaration.has_unnamed_enum, false)) {
                names_.enums.back().name = scope.prefix + peek().text;
            }
            if (can_be_named && !scope.is_record) {
                names_.aliases.push_back(scope.prefix + peek().text);
            }
        } else if (declaration.is_constant && can_be_named && !scope.is_record &&
                   is_one_of(next, {"=", "{"})) {
            names_.constants.push_back(scope.prefix + peek().text);
        }
        note_members_and_skip(scope);
    }

    /// A field's name may be in parentheses, as in `float (*rows)[3]`.
    void note_members_and_skip(const Scope& scope) {
        if (at("(") && peek(1).text == "*") {
            at_ += 2;
        }
        if (scope.is_record && at_name()) {
            names_.members.insert(words_.emplace_back(peek().text));
        }
        skip();
    }

    std::string file() const {
        return tokens_.files.empty() ? "" : tokens_.files[peek().location.file];
    }

    /// Takes all before the brace of `struct alignas(8) Name : Base {`, and gives the name. Gives
    /// nothing if no definition follows.
    std::optional<std::string> take_head() {
        std::string name;
        while (!at("{") && !at(":")) {
            if (at_attribute()) {
                skip_attribute();
            } else if (at("<")) {
                skip_angle_brackets();
            } else if (at_name() && (name.empty() || name.ends_with(':'))) {
                name += tokens_.list[at_++].text;
            } else if (accept("::")) {
                name += "::";
            } else if (!accept("final") && !accept("class") && !accept("struct")) {
                return std::nullopt;
            }
        }
        while (!at_end() && !at("{") && !at(";")) {
            skip();
        }
        return at("{") ? std::optional(name) : std::nullopt;
    }

    /// Returns false, and takes nothing, unless a struct, a union or an enum is defined here.
    bool scan_definition(const Scope& scope, Declaration& declaration) {
        if (!is_one_of(peek().text, {"struct", "class", "union", "enum"})) {
            return false;
        }
        const bool is_enum = at("enum");
        const std::size_t start = at_++;
        const std::optional<std::string> name = take_head();
        if (!name) {
            at_ = start;
            return false;
        }
        names_.files.emplace(plain_name(*name), file());
        accept("{");
        declaration.has_unnamed_type = name->empty();
        const bool is_hidden = scope.is_hidden || declaration.is_template;
        const std::string prefix = name->empty() ? scope.prefix : scope.prefix + *name + "::";
        if (is_enum) {
            std::vector<std::string> enumerators = take_enumerators(prefix);
            if (!is_hidden) {
                names_.enums.push_back(
                    {name->empty() ? "" : scope.prefix + *name, std::move(enumerators)});
                declaration.has_unnamed_enum = name->empty();
            }
            return true;
        }
        const std::size_t first_word = words_.size();
        scan_scope({prefix, /*is_record=*/true, is_hidden || name->empty(), scope.depth});
        const std::span body = std::span(words_).subspan(first_word);
        names_.bodies.emplace_back(body.begin(), body.end());
        if (!is_hidden && !name->empty()) {
            names_.records.push_back(scope.prefix + *name);
        }
        return true;
    }

    std::vector<std::string> take_enumerators(const std::string& prefix) {
        std::vector<std::string> enumerators;
        for (bool is_next = true; !at_end() && !accept("}"); skip()) {
            if (is_next && at_name()) {
                enumerators.push_back(prefix + peek().text);
            }
            is_next = at(",");
        }
        return enumerators;
    }

    const clc::Tokens& tokens_;
    std::size_t at_ = 0;
    /// The members so far, in order.
    std::vector<std::string> words_;
    CudaNames names_;
};

} // namespace

CudaNames find_cuda_names(const clc::Tokens& tokens) { return NameScan(tokens).run(); }

std::string plain_name(std::string_view qualified) {
    std::string name;
    int depth = 0;
    for (const char c : qualified) {
        depth += static_cast<int>(c == '<' || c == '(');
        if (depth == 0) {
            c == ':' ? name.clear() : name.push_back(c);
        }
        depth -= static_cast<int>(c == '>' || c == ')');
    }
    return name;
}

} // namespace kiln::types
