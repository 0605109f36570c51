#include "cli/wrap/cpp_names.hpp"

#include "base/text/words.hpp"
#include "cli/program_types.hpp"
#include "core/types/cpp_keywords.hpp"
#include "core/types/cuda_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace kiln::cli {
namespace {

bool is_letter_or_digit(char c) { return c != '_' && base::is_identifier_char(c); }

/// The macros and namespaces that a header can't avoid.
bool is_taken_everywhere(std::string_view name) {
    return base::is_one_of(name, {"assert", "errno", "offsetof", "linux", "unix", "stdin", "stdout",
                                  "stderr", "BUFSIZ", "EOF", "NULL", "kiln", "std"});
}

} // namespace

bool CppNames::is_usable(const std::string& name) {
    return !name.empty() && !base::is_digit(name.front()) &&
           std::ranges::all_of(name, base::is_identifier_char) && !is_cpp_keyword(name) &&
           !is_taken_everywhere(name);
}

std::string CppNames::claim(std::string wanted) {
    std::ranges::replace_if(wanted, [](char c) { return !is_letter_or_digit(c); }, '_');
    while (!try_claim(wanted)) {
        wanted += '_';
    }
    return wanted;
}

bool CppNames::try_claim(const std::string& name) {
    return is_usable(name) && taken_.insert(name).second;
}

void ShortNames::add(const std::string& qualified) {
    by_plain_name_[plain_name(qualified)].insert(qualified);
}

std::string ShortNames::of(const std::string& qualified) const {
    const std::string plain = plain_name(qualified);
    return by_plain_name_.at(plain).size() == 1 ? plain : flat_name(qualified);
}

std::string flat_name(std::string_view qualified) {
    std::string spelled(qualified);
    base::replace_all(spelled, "*", " ptr ");
    base::replace_all(spelled, "-", " minus ");
    std::string name;
    bool is_after_gap = false;
    for (const char c : spelled) {
        if (base::is_identifier_char(c)) {
            name.append(is_after_gap ? 1 : 0, '_') += c;
        }
        is_after_gap = !base::is_identifier_char(c) && !name.empty();
    }
    return name;
}

std::string in_namespace(const std::string& text, const std::string& name_space) {
    return name_space.empty()
               ? text
               : fmt::format("namespace {0} {{\n{1}}} // namespace {0}\n", name_space, text);
}

std::string class_name_for(const std::string& file) {
    std::string name;
    bool starts_word = true;
    for (const char c : std::filesystem::path(file).stem().string()) {
        if (is_letter_or_digit(c)) {
            const bool is_lower_case = c >= 'a' && c <= 'z';
            name += starts_word && is_lower_case ? static_cast<char>(c - 'a' + 'A') : c;
        }
        starts_word = !is_letter_or_digit(c);
    }
    return CppNames::is_usable(name) ? name : "Program" + name;
}

std::string cpp_string(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '?') {
            literal += {'\\', c};
        } else if (c < ' ' || c > '~') {
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
        } else {
            literal += c;
        }
    }
    return literal + '"';
}

} // namespace kiln::cli
