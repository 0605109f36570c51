// The macros of a build: numbers as literals, and all of them as `#define` lines.
#include "config/defines.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/lexer.hpp"
#include "errors/raise.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kiln {
namespace {

template <class Real> std::string real_literal(Real value, std::string_view suffix) {
    if (!std::isfinite(value)) {
        const char* const sign = value < 0 ? "-1" : "1";
        return fmt::format("({0}.0{1}/0.0{1})", std::isnan(value) ? "0" : sign, suffix);
    }
    std::string digits = fmt::format("{}", value);
    if (digits.find_first_of(".e") == std::string::npos) {
        digits += ".0";
    }
    return digits.append(suffix);
}

} // namespace

Define::Define(float value) : text_(real_literal(value, "f")) {}

Define::Define(double value) : text_(real_literal(value, "")) {}

Define Define::from_signed(long long value, bool wide) {
    const char* const suffix = wide ? "L" : "";
    // The most negative number has no literal of its own type.
    const long long lowest =
        wide ? std::numeric_limits<long long>::min() : std::numeric_limits<int>::min();
    return value == lowest ? fmt::format("({}{}-1)", value + 1, suffix)
                           : fmt::format("{}{}", value, suffix);
}

Define Define::from_unsigned(unsigned long long value, bool wide) {
    return fmt::format("{}{}", value, wide ? "UL" : "U");
}

namespace detail {
namespace {

bool is_identifier(std::string_view text) {
    return !text.empty() && !base::is_digit(text.front()) && base::leading_word(text) == text;
}

bool is_macro_head(std::string_view head) {
    const std::string_view name = base::leading_word(head);
    const std::string_view parameters = head.substr(name.size());
    if (!is_identifier(name) || parameters.empty()) {
        return is_identifier(name);
    }
    const auto fits = [](char c) {
        return base::is_identifier_char(c) || c == ',' || c == ' ' || c == '.';
    };
    return parameters.starts_with('(') && parameters.ends_with(')') &&
           std::ranges::all_of(parameters.substr(1, parameters.size() - 2), fits);
}

bool swallows_next_line(const std::string& line) {
    if (line.find_first_of("\\/") == std::string::npos) {
        return false;
    }
    const std::string two_lines = line + "\nnext\n";
    const clc::SplicedText text(two_lines, clc::Dialect::opencl_c);
    clc::Lexer lexer(text);
    using Kind = clc::Token::Kind;
    for (Kind kind = lexer.next().kind; kind != Kind::newline && kind != Kind::end;) {
        kind = lexer.next().kind;
    }
    return lexer.next().text != "next";
}

} // namespace

std::optional<std::string> why_not_a_define(std::string_view name, const Define& value) {
    if (!is_macro_head(name)) {
        return fmt::format("'{}' is not a macro name", name);
    }
    const std::string& text = value.text();
    if (text.find_first_of(std::string_view("\n\r\0", 3)) != std::string::npos) {
        return "a macro's value must be one line";
    }
    if (swallows_next_line(text)) {
        return "a macro's value can't end in a backslash or leave a comment open";
    }
    return std::nullopt;
}

std::string define_lines(const BuildOptions& options) {
    std::string lines;
    for (const auto& [name, value] : options.defines) {
        if (const auto problem = why_not_a_define(name, value)) {
            raise(ErrorCode::invalid_argument, "can't define '{}': {}", name, *problem);
        }
        lines += fmt::format("#define {} {}\n", name, value.text());
    }
    for (const std::string& name : options.undefines) {
        if (!is_identifier(name)) {
            raise(ErrorCode::invalid_argument, "can't undefine '{}': it is not a macro name", name);
        }
        lines += fmt::format("#undef {}\n", name);
    }
    return lines;
}

std::string widening_lines(std::string_view define_lines) {
    std::string lines;
    for (std::string_view line : base::split(define_lines, '\n')) {
        const std::string_view name =
            base::take_prefix(line, "#define ") ? base::leading_word(line) : "";
        std::string value(line.substr(name.size()));
        const std::size_t suffix = value.find_first_not_of(" (-0123456789");
        if (!name.empty() && suffix != base::npos && suffix > 0 &&
            base::is_digit(value[suffix - 1]) && value.starts_with(' ') &&
            base::is_one_of(value.substr(suffix), {"L", "UL", "L-1)"})) {
            lines += fmt::format(
                "#if defined({0}) && !defined(__LP64__)\n#undef {0}\n#define {0}{1}\n#endif\n",
                name, value.insert(value.find('L'), "L"));
        }
    }
    return lines;
}

} // namespace detail
} // namespace kiln
