// The macros whose value the preprocessor works out, such as `__LINE__` and `__has_builtin(x)`.
#include "base/text/words.hpp"
#include "compiler/preprocess/directives.hpp"
#include "compiler/preprocess/keywords.hpp"

#include <fmt/chrono.h>

namespace clc {
namespace {

std::string as_string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        literal.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
    }
    return literal + '"';
}

} // namespace

void Directives::define_built_in_macros() {
    for (const std::string_view name :
         base::split("__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__ "
                     "__INCLUDE_LEVEL__ __COUNTER__ __DATE__ __TIME__",
                     ' ')) {
        macros_.define_built_in(name, Macro::Kind::computed);
    }
    for (const std::string_view name :
         base::split("__has_include __has_builtin __has_constexpr_builtin __has_feature "
                     "__has_extension __has_attribute __has_c_attribute __has_declspec_attribute "
                     "__has_warning",
                     ' ')) {
        macros_.define_built_in(name, Macro::Kind::question);
    }
}

std::string Directives::value_of(const RawToken& macro, const RawTokens& operand) {
    const std::string_view name = macro.text;
    const std::string_view file = result_.tokens.files[macro.location.file];
    if (name == "__LINE__") {
        return std::to_string(macro.current_line);
    }
    if (name == "__FILE__" || name == "__FILE_NAME__") {
        return as_string_literal(name == "__FILE__" ? file : file.substr(file.rfind('/') + 1));
    }
    if (name == "__BASE_FILE__") {
        return as_string_literal(result_.tokens.files[files_.front().position.label()]);
    }
    if (name == "__INCLUDE_LEVEL__" || name == "__COUNTER__") {
        return std::to_string(name == "__COUNTER__" ? counter_++ : files_.size() - 1);
    }
    if (name == "__DATE__" || name == "__TIME__") {
        const std::tm now = fmt::localtime(std::time(nullptr));
        return name == "__DATE__" ? fmt::format("\"{:%b %e %Y}\"", now)
                                  : fmt::format("\"{:%H:%M:%S}\"", now);
    }
    if (name == "__has_include") {
        // The core resolves these as it collects a program's headers, so the operand needs no macro
        // expansion here.
        const std::string text = spelling_of(operand);
        const bool exists =
            text.size() > 2 && input_.headers.contains(text.substr(1, text.size() - 2));
        return exists ? "1" : "0";
    }
    // An attribute may be spelled `packed` or `__packed__`.
    const std::string subject = spelling_of(operand);
    const bool has_underscores = subject.starts_with("__") && subject.ends_with("__");
    std::string question = fmt::format("{}({})", name, has_underscores ? plain(subject) : subject);
    if (input_.features.contains(question) ||
        (name == "__has_builtin" && input_.has_built_in != nullptr &&
         input_.has_built_in(subject))) {
        return "1";
    }
    result_.assumed_undefined.insert(std::move(question));
    return "0";
}

} // namespace clc
