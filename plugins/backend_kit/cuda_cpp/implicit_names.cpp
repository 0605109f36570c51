#include "backend_kit/cuda_cpp/implicit_names.hpp"

#include "base/text/words.hpp"

#include <fmt/core.h>

#include <array>

namespace kiln::kit {
namespace {

constexpr std::string_view definitions =
#include "implicit_names.cuh.inc"
    ;

/// The name that a line of `definitions` defines, if any.
std::string_view name_defined_by(std::string_view line) {
    const bool defines = base::take_prefix(line, "#define ") || base::take_prefix(line, "using ");
    return defines ? base::leading_word(line) : "";
}

bool is_implicit_macro(std::string_view name) {
    return definitions.find(fmt::format("\n#define {} ", name)) != base::npos;
}

bool is_implicit_name(std::string_view name) {
    return !name.empty() &&
           std::ranges::count(base::split(definitions, '\n'), name, name_defined_by) != 0;
}

std::vector<std::string_view> identifiers_of(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const std::string_view word = base::leading_word(text);
        if (!word.empty()) {
            words.push_back(word);
        }
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    return words;
}

/// The standard header to try for a member of `std`, of those that nvcc includes.
std::string header_for_member(std::string_view member) {
    if (member == "numeric_limits") {
        return "limits";
    }
    if (base::is_one_of(member, {"size_t", "ptrdiff_t"})) {
        return "cstddef";
    }
    if (base::is_one_of(member, {"pair", "make_pair", "swap", "move", "forward", "declval"})) {
        return "utility";
    }
    const bool is_trait = std::ranges::any_of(
        std::array{"is_", "enable_if", "conditional", "remove_", "make_", "decay", "common_type"},
        [&](const char* start) { return member.starts_with(start); });
    return is_trait ? "type_traits" : "cmath";
}

} // namespace

std::string undeclared_name_in(std::string_view message) {
    struct Form {
        std::string_view before;
        std::string_view after;
        std::string_view scope{};
    };
    static constexpr std::array<Form, 14> forms{{
        // NVRTC
        {"identifier \"", "\" is undefined"},
        {"the global scope has no \"", "\""},
        {"namespace \"std\" has no member \"", "\"", "std::"},
        // GCC
        {"'", "' was not declared"},
        {"'", "' has not been declared"},
        {"'::", "' has not been declared"},
        {"'", "' does not name a type"},
        {"'", "' is not a member of 'std'", "std::"},
        {"'", "' in namespace 'std' does not name", "std::"},
        // Clang
        {"use of undeclared identifier '", "'"},
        {"unknown type name '", "'"},
        {"no member named '", "' in namespace 'std'", "std::"},
        {"no type named '", "' in namespace 'std'", "std::"},
        {"no template named '", "' in namespace 'std'", "std::"},
    }};
    std::string plain(message);
    base::replace_all(plain, "\u2018", "'");
    base::replace_all(plain, "\u2019", "'");
    for (const auto& [before, after, scope] : forms) {
        if (std::string_view rest = plain; base::take_prefix(rest, before)) {
            const std::string_view name = base::leading_word(rest);
            if (rest.substr(name.size()).starts_with(after)) {
                return std::string(scope).append(name);
            }
        }
    }
    return {};
}

ImplicitNames::ImplicitNames(const plugin::Sources& files) {
    std::set<std::string_view> tested;
    std::set<std::string_view> defined;
    for (std::size_t file = 0; file < files.count(); ++file) {
        std::string_view directive;
        for (std::string_view line : base::split(files.text(file), '\n')) {
            line = base::trim(line);
            if (directive.empty() && base::take_prefix(line, "#")) {
                line = base::trim(line);
                directive = base::leading_word(line);
                if (directive == "define") {
                    defined.insert(base::leading_word(base::trim(line.substr(directive.size()))));
                }
            }
            if (base::is_one_of(directive, {"if", "elif", "ifdef", "ifndef"})) {
                const std::vector<std::string_view> words = identifiers_of(line);
                tested.insert(words.begin(), words.end());
            }
            directive = line.ends_with('\\') ? directive : "";
        }
    }
    for (const std::string_view name : tested) {
        if (!defined.contains(name) && is_implicit_macro(name)) {
            names_.emplace(name);
        }
    }
}

bool ImplicitNames::add_missed(std::span<const Diagnostic> diagnostics) {
    const std::size_t before = names_.size() + headers_.size();
    for (const Diagnostic& diagnostic : diagnostics) {
        const std::string name = undeclared_name_in(diagnostic.message);
        if (std::string_view member = name; base::take_prefix(member, "std::")) {
            headers_.insert(header_for_member(member));
        } else if (is_implicit_name(name)) {
            names_.insert(name);
        }
    }
    return names_.size() + headers_.size() > before;
}

std::string ImplicitNames::prelude() const {
    std::string text;
    for (const std::string& header : headers_) {
        text += fmt::format("#include <{}>\n", header);
    }
    if (names_.empty()) {
        return text;
    }
    text += fmt::format("#line 1 \"{}\"\n", implicit_names_file);
    for (const std::string_view line : base::split(definitions, '\n')) {
        const std::string_view name = name_defined_by(line);
        if (name.empty()) {
            text.append(line) += '\n';
        } else if (names_.contains(name)) {
            // One of the headers may have it.
            text += fmt::format("#ifndef {}\n{}\n#endif\n", name, line);
        }
    }
    return text;
}

} // namespace kiln::kit
