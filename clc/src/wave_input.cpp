#include "wave_input.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace clc {
namespace {

constexpr auto npos = std::string::npos;

/// Where the logical line that holds `at` ends.
std::size_t line_end(const std::string& text, std::size_t at) {
    std::size_t end = text.find('\n', at);
    while (end != npos && end > 0 && text[end - 1] == '\\') {
        end = text.find('\n', end + 1);
    }
    return std::min(end, text.size());
}

/// Past the literal that starts at `at`; npos if its line doesn't close it.
std::size_t literal_end(const std::string& text, std::size_t at) {
    const char quote = text[at];
    for (++at; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == quote) {
            return at + 1;
        }
        at += text[at] == '\\' ? 1U : 0U;
    }
    return npos;
}

/// Compilers join lines even if blanks follow the backslash.
std::string tighten_splices(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (const char c : text) {
        if (c == '\n' && (result.ends_with(' ') || result.ends_with('\t'))) {
            const std::size_t last = result.find_last_not_of(" \t");
            if (last != npos && result[last] == '\\') {
                result.resize(last + 1);
            }
        }
        result += c;
    }
    return result;
}

void blank(std::string& text, std::size_t first, std::size_t last) {
    for (std::size_t at = first; at < last; ++at) {
        const bool is_splice = text[at] == '\\' && text[at + 1] == '\n';
        text[at] = text[at] == '\n' || is_splice ? text[at] : ' ';
    }
}

/// Wave can lose count of the lines in a comment, so only in a directive does one stay a comment.
void blank_comments(std::string& text) {
    constexpr const char* marks = "/\"'#\n";
    bool in_directive = false;
    // So that what is never closed is searched for only once.
    const std::size_t last_close = text.rfind("*/");
    std::map<char, std::size_t> unclosed_until;
    for (std::size_t at = text.find_first_of(marks); at != npos;
         at = text.find_first_of(marks, at)) {
        if (text[at] == '#' || text[at] == '\n') {
            in_directive = text[at] == '#' || (in_directive && text[at - 1] == '\\');
            ++at;
        } else if (text[at] != '/') {
            std::size_t& hopeless = unclosed_until[text[at]];
            const std::size_t end = at < hopeless ? npos : literal_end(text, at);
            hopeless = end == npos && at >= hopeless ? text.find('\n', at) : hopeless;
            // A lone apostrophe is harmless in an `#error`, or under `#if 0`, but not to Wave.
            text[at] = end == npos ? '`' : text[at];
            at = end == npos ? at + 1 : end;
        } else if (text[at + 1] == '/') {
            blank(text, at, line_end(text, at));
        } else if (text[at + 1] == '*' && last_close != npos && last_close >= at + 2) {
            const std::size_t close = text.find("*/", at + 2);
            in_directive ? blank(text, at + 2, close) : blank(text, at, close + 2);
            at = close + 2;
        } else {
            ++at;
        }
    }
}

/// Where the macro's name starts, if `line` is a `#define`.
std::size_t defined_name(std::string_view line) {
    constexpr std::string_view blanks = " \t";
    constexpr std::string_view keyword = "define";
    const std::size_t hash = line.find_first_not_of(blanks);
    if (hash == npos || line[hash] != '#') {
        return npos;
    }
    const std::size_t word = line.find_first_not_of(blanks, hash + 1);
    if (word == npos || !line.substr(word).starts_with(keyword)) {
        return npos;
    }
    const std::size_t name = line.find_first_not_of(blanks, word + keyword.size());
    const bool plain = name != npos && name > word + keyword.size() && line[name] != '/' &&
                       line[name] != '\\' && line[name] != '\n';
    return plain ? name : npos;
}

void limit_nesting(std::string_view line) {
    const std::size_t hash = line.find_first_not_of(" \t");
    if (hash != npos && line[hash] == '#' && defined_name(line) == npos) {
        ConditionDepth().add(line);
    }
}

} // namespace

void ConditionDepth::add(std::string_view text) {
    constexpr std::size_t max_brackets = 256;
    constexpr std::size_t max_operators = 1024;
    for (const char c : text) {
        brackets_ += c == '(' ? 1 : 0;
        brackets_ -= c == ')' && brackets_ > 0 ? 1 : 0;
        operators_ += std::string_view("!~+-?").find(c) != npos ? 1U : 0U;
        if (brackets_ > max_brackets || operators_ > max_operators) {
            throw std::runtime_error("a directive is beyond the limit of " +
                                     std::to_string(max_brackets) + " nested parentheses, or of " +
                                     std::to_string(max_operators) + " signs");
        }
    }
}

std::string prepare_for_wave(std::string_view text) {
    std::string plain = tighten_splices(text);
    blank_comments(plain);

    std::string result;
    result.reserve(plain.size());
    for (std::size_t start = 0; start < plain.size();) {
        const std::size_t end = line_end(plain, start) + 1;
        const std::string_view line = std::string_view(plain).substr(start, end - start);
        limit_nesting(line);
        if (const std::size_t name = defined_name(line); name != npos) {
            result.append(line.substr(0, name)).append(define_prefix).append(line.substr(name));
        } else {
            result += line;
        }
        start = end;
    }
    return result;
}

} // namespace clc
