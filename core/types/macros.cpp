// The text tells which names may be macros, and the preprocessor what they come to. It is given the
// program with these lines after it, for each name:
//
//     #ifdef SIZE
//     kiln_macro "SIZE" SIZE
//     #endif
#include "core/types/macros.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/literals.hpp"
#include "compiler/preprocess/preprocessor.hpp"

#include <kiln/error.hpp>

#include <fmt/core.h>

#include <functional>

namespace kiln::types {
namespace {

constexpr std::string_view macro_mark = "kiln_macro";

bool may_be_expression(const ExpandedMacro& macro) {
    int depth = 0;
    for (const clc::Token& token : macro.tokens) {
        depth += static_cast<int>(base::is_one_of(token.text, {"(", "["})) -
                 static_cast<int>(base::is_one_of(token.text, {")", "]"}));
        if (depth < 0 || (depth == 0 && token.text == ",") ||
            token.kind == clc::Token::Kind::pragma ||
            base::is_one_of(token.text, {";", "{", "}", "#", "=", macro.name})) {
            return false;
        }
    }
    return depth == 0 && !macro.tokens.empty();
}

class MacroExpansion {
public:
    MacroExpansion(const Runtime& runtime, const Snapshot& program, const BuildOptions& options,
                   clc::Dialect dialect)
        : runtime_(runtime), program_(program), options_(options), dialect_(dialect) {}

    /// A macro that is never used may be wrong. It is found by halving, and left out.
    void add(std::span<const std::string> names) {
        try {
            read(runtime_.preprocess(followed_by(program_, lines_for(names)), options_).text);
        } catch (const CompileError&) {
            if (names.size() > 1) {
                add(names.first(names.size() / 2));
                add(names.subspan(names.size() / 2));
            }
        }
    }

    std::vector<ExpandedMacro> macros;

private:
    static std::string lines_for(std::span<const std::string> names) {
        // What depends on the place or the time of its use is no constant.
        std::string text;
        for (const char* name : {"LINE", "FILE", "FILE_NAME", "COUNTER", "DATE", "TIME"}) {
            text += fmt::format("#undef __{0}__\n#define __{0}__ ;\n", name);
        }
        for (const std::string& name : names) {
            text += fmt::format("#ifdef {0}\n{1} \"{0}\" {0}\n#endif\n", name, macro_mark);
        }
        return text;
    }

    void read(const std::string& text) {
        const std::vector<clc::Token> tokens =
            clc::preprocess({.main = text, .dialect = dialect_}).tokens.list;
        const auto last = tokens.end() - 1;
        auto start = std::ranges::find(tokens.begin(), last, macro_mark, &clc::Token::text);
        while (last - start >= 2) {
            const auto end = std::ranges::find(start + 2, last, macro_mark, &clc::Token::text);
            macros.push_back({base::unquote(start[1].text), {start + 2, end}});
            start = end;
        }
    }

    const Runtime& runtime_;
    const Snapshot& program_;
    const BuildOptions& options_;
    clc::Dialect dialect_;
};

} // namespace

std::vector<std::string> macro_names(const Snapshot& program, const BuildOptions& options,
                                     clc::Dialect dialect) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    const auto add = [&](const std::string& name) {
        const bool is_reserved = name.starts_with("__") || (name.size() > 1 && name[0] == '_' &&
                                                            name[1] >= 'A' && name[1] <= 'Z');
        if (!is_reserved && base::leading_word(name) == name && seen.insert(name).second) {
            names.push_back(name);
        }
    };
    for (const auto& [name, value] : options.defines) {
        add(name);
    }
    for (const Snapshot::File& file : program.files) {
        for (const std::vector<clc::Token>& line : lines_of(file.text, dialect)) {
            if (line.size() > 3 && line[0].text == "#" && line[1].text == "define" &&
                line[2].kind == clc::Token::Kind::identifier) {
                add(line[2].text);
            }
        }
    }
    return names;
}

std::vector<ExpandedMacro> expanded_macros(const Runtime& runtime, const Snapshot& program,
                                           const BuildOptions& options, clc::Dialect dialect) {
    MacroExpansion expansion(runtime, program, options, dialect);
    if (const auto names = macro_names(program, options, dialect); !names.empty()) {
        expansion.add(names);
    }
    std::erase_if(expansion.macros, std::not_fn(may_be_expression));
    return std::move(expansion.macros);
}

std::optional<std::string> string_of(const ExpandedMacro& macro) {
    std::span<const clc::Token> tokens = macro.tokens;
    while (tokens.size() > 2 && tokens.front().text == "(" && tokens.back().text == ")") {
        tokens = tokens.subspan(1, tokens.size() - 2);
    }
    std::string text;
    for (const clc::Token& token : tokens) {
        std::string_view raw = token.text;
        if (base::take_prefix(raw, "R\"")) {
            // The delimiter stands on both sides, outside the parentheses.
            const std::size_t margin = raw.find('(') + 1;
            text += raw.substr(margin, raw.size() - (2 * margin) - 1);
        } else if (!raw.starts_with('"')) {
            return std::nullopt;
        } else {
            try {
                text += clc::read_quoted(token);
            } catch (const clc::Error&) {
                return std::nullopt;
            }
        }
    }
    return text;
}

Source followed_by(Snapshot program, std::string_view text) {
    // The last line may end in a backslash.
    program.files.front().text.append("\n\n").append(text);
    return Source::from_snapshot(std::move(program));
}

std::vector<std::vector<clc::Token>> lines_of(std::string_view text, clc::Dialect dialect) {
    const clc::SplicedText spliced(text, dialect);
    clc::Lexer lexer(spliced);
    std::vector<std::vector<clc::Token>> lines;
    bool starts_line = true;
    for (clc::Lexeme lexeme = lexer.next(); lexeme.kind != clc::Token::Kind::end;
         lexeme = lexer.next()) {
        const bool is_newline = lexeme.kind == clc::Token::Kind::newline;
        if (!is_newline) {
            (starts_line ? lines.emplace_back() : lines.back())
                .push_back({lexeme.kind, std::string(lexeme.text)});
        }
        starts_line = is_newline;
    }
    return lines;
}

} // namespace kiln::types
