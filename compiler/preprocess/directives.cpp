#include "compiler/preprocess/directives.hpp"

#include "compiler/preprocess/literals.hpp"

#include <charconv>

namespace clc {

Directives::Directives(const PreprocessorInput& input, Preprocessed& result)
    : input_(input), result_(result), expander_(macros_, *this, result.assumed_undefined) {
    start_afresh();
    open("<main>", input.main, {label_of("<main>")});
}

void Directives::start_afresh() {
    macros_.undefine_all();
    saved_macros_.clear();
    counter_ = 0;
    for (auto& [name, header] : headers_) {
        header.has_pragma_once = false;
    }
    const Location start{label_of("<main>")};
    define_built_in_macros();
    for (const auto& [name, value] : input_.macros) {
        macros_.define(macros_.tokens_of(std::string(name).append(" ").append(value), start),
                       start);
    }
}

RawToken Directives::next() {
    while (true) {
        const RawToken token = expander_.next();
        if (token.is(Token::Kind::end)) {
            if (const std::vector<Conditional>& open = files_.back().conditionals; !open.empty()) {
                throw Error(open.back().location, "this conditional has no #endif");
            }
            if (files_.size() == 1) {
                return token;
            }
            files_.pop_back();
        } else if (token.text == "_Pragma") {
            pragma_operator(token.location);
        } else {
            return token;
        }
    }
}

RawToken Directives::next_in_file() {
    while (files_.back().position.at_directive()) {
        obey_directive();
    }
    files_.back().is_at_start = false;
    return files_.back().position.take();
}

bool Directives::file_goes_on_with_parenthesis() { return files_.back().position.peek().is('('); }

std::uint32_t Directives::label_of(std::string_view file) {
    std::vector<std::string>& files = result_.tokens.files;
    const auto [known, is_new] = labels_.emplace(file, files.size());
    if (is_new) {
        files.emplace_back(file);
    }
    return known->second;
}

void Directives::open(std::string_view name, std::string_view text, Location where) {
    constexpr std::size_t max_depth = 512;
    // Headers that each include the next one twice could otherwise be read for ever.
    constexpr std::size_t max_bytes = std::size_t{512} << 20U;
    constexpr std::size_t bytes_for_opening = 256;

    auto known = headers_.find(name);
    if (known == headers_.end()) {
        known = headers_.emplace(name, Header{SplicedText(text, input_.dialect)}).first;
    }
    Header& header = known->second;
    if (header.has_pragma_once || (header.guard != nullptr && header.guard->macro != nullptr)) {
        return;
    }
    if (files_.size() == max_depth) {
        throw Error(where,
                    "includes are nested deeper than the limit of " + std::to_string(max_depth));
    }
    bytes_read_ += text.size() + bytes_for_opening;
    if (bytes_read_ > max_bytes) {
        throw Error(where, "the includes, counted each time, are beyond the limit of 512 MiB");
    }
    files_.push_back({OpenFile(header.text, label_of(name), macros_), &header});
}

void Directives::obey_directive() {
    File& file = files_.back();
    const Location where = file.position.peek().location;
    RawTokens line = file.position.take_directive();
    if (line.empty()) {
        return;
    }
    // `# 12 "file"` is how another preprocessor's output spells `#line`.
    if (line.front().is(Token::Kind::number)) {
        mark_line(std::move(line), where);
        return;
    }
    const RawToken directive = line.front();
    const std::string_view name = directive.text;
    line.erase(line.begin());
    if (is_conditional_directive(name)) {
        obey_conditional(directive, std::move(line));
    } else if (name == "define") {
        macros_.define(line, where);
    } else if (name == "undef") {
        Name& undefined = macro_name_in(line, where);
        undefined.macro = nullptr;
        undefined.was_undefined = true;
    } else if (name == "include") {
        include(std::move(line), where);
    } else if (name == "line") {
        mark_line(expander_.expand_directive(std::move(line)), where);
    } else if (name == "pragma") {
        pragma(std::move(line), where);
    } else if (name == "error") {
        if (!input_.lacks_system_headers) {
            throw Error(where, line.empty() ? "#error" : spelling_of(line));
        }
    } else if (name == "warning") {
        result_.warnings.emplace_back(where, spelling_of(line));
    } else if (name != "ident" && name != "sccs") {
        throw Error(directive.location, "there is no directive #" + std::string(name));
    }
    // Kiln starts every file with a `#line`, which mustn't hide the guard after it.
    file.is_at_start = file.is_at_start && name == "line";
}

/// The name in the `"name"` or `<name>` that `line` is, or expands to.
std::string Directives::header_name(RawTokens line, Location where) {
    if (!line.empty() && line.front().name != nullptr) {
        line = expander_.expand_directive(std::move(line));
    }
    if (!line.empty() && line.front().text.starts_with('"') &&
        line.front().is(Token::Kind::string)) {
        return std::string(inside_quotes(line.front().text));
    }
    const std::string text = spelling_of(line);
    if (!text.starts_with('<') || text.find('>') == std::string::npos) {
        throw Error(where, "#include expects \"name\" or <name>");
    }
    return text.substr(1, text.find('>') - 1);
}

void Directives::include(RawTokens line, Location where) {
    const bool is_angled = !line.empty() && line.front().is('<');
    const std::string name = header_name(std::move(line), where);
    const auto header = input_.headers.find(name);
    if (header == input_.headers.end()) {
        if (is_angled && input_.lacks_system_headers) {
            return;
        }
        result_.lacks_header = true;
        throw Error(where, "the included file '" + name + "' was not found");
    }
    open(header->first, header->second, where);
}

/// Obeys `#line`.
void Directives::mark_line(RawTokens line, Location where) {
    const std::string_view digits = line.empty() ? "" : line.front().text;
    const char* const digits_end = std::to_address(digits.end());
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(std::to_address(digits.begin()), digits_end, number);
    const bool has_file = line.size() > 1;
    if (error != std::errc() || end != digits_end ||
        (has_file && !line[1].is(Token::Kind::string))) {
        throw Error(where, "#line takes a number, and perhaps a file's name in quotes");
    }
    OpenFile& position = files_.back().position;
    position.mark_next_line(
        number, has_file ? label_of(read_quoted({line[1].kind, std::string(line[1].text), where}))
                         : position.label());
}

} // namespace clc
