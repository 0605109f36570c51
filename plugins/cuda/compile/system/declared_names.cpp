#include "cuda/compile/system/declared_names.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/lexer.hpp"

#include <set>

namespace kiln::cuda {

std::string declared_names(std::string_view preprocessed) {
    using Kind = clc::Token::Kind;
    const clc::SplicedText text(preprocessed, clc::Dialect::cpp);
    clc::Lexer lexer(text);
    std::set<std::string_view> names;
    // How many parentheses, and braces of functions and classes, are open.
    int depth = 0;
    // Whether a brace here would open a namespace, an `extern "C"` or an enum.
    bool opens_scope = false;
    for (clc::Lexeme next = lexer.next(); next.kind != Kind::end; next = lexer.next()) {
        const std::string_view token = next.text;
        if (token == "#") {
            next = lexer.next();
            if (next.text == "define") {
                names.insert(lexer.next().text);
            }
            while (next.kind != Kind::newline && next.kind != Kind::end) {
                next = lexer.next();
            }
        } else if (token == "(" || (token == "{" && (depth > 0 || !opens_scope))) {
            ++depth;
        } else if (token == ")" || token == "}") {
            depth = std::max(depth - 1, 0);
        } else if (depth == 0 && next.kind == Kind::identifier) {
            names.insert(token);
        }
        if (depth == 0 &&
            (base::is_one_of(token, {"namespace", "enum"}) || token.starts_with("\"C"))) {
            opens_scope = true;
        } else if (base::is_one_of(token, {"{", ";"})) {
            opens_scope = false;
        }
    }
    std::string list = " ";
    for (const std::string_view name : names) {
        list.append(name) += ' ';
    }
    return list;
}

} // namespace kiln::cuda
