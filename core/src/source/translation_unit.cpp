#include "source/translation_unit.hpp"
#include "config/defines.hpp"

#include "base/text/plain_text.hpp"
#include "base/text/words.hpp"
#include "source/directives/conditionals.hpp"
#include "source/directives/markers.hpp"
#include "source/limits.hpp"

#include <fmt/core.h>

#include <charconv>

namespace kiln::detail {
namespace {

constexpr std::string_view file_prefix = "kiln_file_";
constexpr std::string_view site_prefix = "kiln_site_";
constexpr std::string_view options_label = "<build options>";

std::string header_name(std::string_view prefix, std::size_t index) {
    return fmt::format("{}{}.h", prefix, index);
}

std::string include_of(std::string_view prefix, std::size_t index) {
    return fmt::format("#include \"{}\"", header_name(prefix, index));
}

std::string main_name(Language language) {
    return language == Language::cuda_cpp ? "kiln_main.cu" : "kiln_main.cl";
}

/// What becomes of one directive.
struct Edit {
    std::string lines_before;
    std::optional<std::string> replacement;
};

/// Every line keeps its number.
std::string apply(const SourceFile& file, const std::vector<Directive>& directives,
                  const std::vector<Edit>& edits) {
    const std::string_view text = file.text;
    std::string result = markers::line_mark(1, file.location);
    std::size_t copied = 0;
    for (std::size_t index = 0; index < directives.size(); ++index) {
        const Directive& directive = directives[index];
        const Edit& edit = edits[index];
        result += text.substr(copied, directive.begin - copied);
        copied = directive.begin;
        if (!edit.lines_before.empty()) {
            result += edit.lines_before + markers::line_mark(directive.line, file.location);
        }
        if (edit.replacement) {
            const std::string_view old = text.substr(copied, directive.end - copied);
            result += *edit.replacement;
            result.append(static_cast<std::size_t>(std::ranges::count(old, '\n')), '\n');
            copied = directive.end;
        }
    }
    result += text.substr(copied);
    // The last line may end in a backslash.
    return result + '\n';
}

} // namespace

TranslationUnit::TranslationUnit(SourceSet& sources, std::string define_lines)
    : sources_(sources), define_lines_(std::move(define_lines)), units_(sources.part_count()) {
    for (std::size_t part = 0; part < sources_.part_count(); ++part) {
        if (!units_[part].scanned) {
            scan(part);
        }
    }
}

void TranslationUnit::scan(std::size_t file) {
    const SourceFile& source = sources_.file(file);
    const std::vector<Directive> directives = scan_directives(source.text, sources_.language());
    by_label_.emplace(markers::label(source.location), file);
    Unit& unit = units_[file];
    unit.scanned = true;
    unit.open = true;
    unit.once = std::ranges::any_of(directives, [](const Directive& directive) {
        return directive.name == "pragma" && directive.operand == "once";
    });

    std::vector<Edit> edits(directives.size());
    Conditionals conditionals(directives);
    for (std::size_t index = 0; index < directives.size(); ++index) {
        conditionals.step(index);
        if (conditionals.dead()) {
            continue;
        }
        const Directive& directive = directives[index];
        const Place place{file, directive.line, directive.column,
                          conditionals.certain() && is_certain(file)};
        const std::string& name = directive.name;
        if (name == "include" || name == "include_next" || name == "import" || name == "embed") {
            edits[index].replacement = rewrite_include(directive, place);
        } else if (name == "if" || name == "elif" || name == "define") {
            // No macro changes between an `#if` and its `#elif`, so both are prepared up there.
            std::string* const preamble =
                name == "define" ? nullptr : &edits[conditionals.opener()].lines_before;
            const std::string operand = has_include_.rewrite(
                directive, [&](std::string_view header) { return test(header, place, preamble); });
            if (operand != directive.operand) {
                edits[index].replacement = fmt::format("#{} {}", name, operand);
            }
        }
    }
    unit.text = apply(source, directives, edits);
    unit.open = false;
}

std::string TranslationUnit::rewrite_include(const Directive& directive, const Place& place) {
    if (directive.name != "include") {
        return stop(place, fmt::format("#{} is not supported; use #include", directive.name));
    }
    if (const auto header = parse_header_name(directive.operand)) {
        return include(*header, place);
    }
    if (base::leading_word(directive.operand).empty()) {
        return stop(place, "#include expects \"name\" or <name>");
    }
    return include_of(site_prefix, add_site(Site::Kind::named_include, place, directive.operand));
}

std::string TranslationUnit::include(const HeaderName& header, const Place& place) {
    if (units_[place.file].depth >= limits::include_depth) {
        return stop(place, fmt::format("includes are nested deeper than the limit of {}",
                                       limits::include_depth));
    }
    Answer answer = sources_.ask({place.file, header.name, header.angled});
    switch (answer.kind) {
    case Answer::Kind::found:
        return include_file(answer.file, place);
    case Answer::Kind::compiler_has_it:
        return fmt::format("#include <{}>", header.name);
    default:
        return stop(place, std::move(answer.message));
    }
}

std::string TranslationUnit::include_file(std::size_t file, const Place& place) {
    units_.resize(sources_.file_count());
    // The compiler tells files apart by name, so one with `#pragma once` must have only one.
    if (units_[sources_.original(file)].once) {
        file = sources_.original(file);
    }
    Unit& unit = units_[file];
    unit.is_header = true;
    if (unit.open || leads_to(file, place)) {
        const std::size_t site =
            add_site(Site::Kind::recursion, place,
                     fmt::format("'{}' includes itself without end, or past the limit of {} times; "
                                 "give it an include guard or #pragma once",
                                 sources_.file(file).location, limits::include_recursion));
        sites_[site].actions.push_back(include_of(file_prefix, file));
        return include_of(site_prefix, site);
    }
    if (file >= sources_.part_count() && (!unit.scanned || (place.certain && !is_certain(file)))) {
        unit.included_at = place;
        unit.depth = units_[place.file].depth + 1;
    }
    if (!unit.scanned) {
        scan(file);
    }
    return include_of(file_prefix, file);
}

std::string TranslationUnit::test(std::string_view operand, const Place& place,
                                  std::string* preamble) {
    if (const auto header = parse_header_name(operand)) {
        return test_header(*header, place);
    }
    if (preamble == nullptr) {
        return markers::stop_expression(
            add_site(Site::Kind::stop, place,
                     "inside a #define, __has_include takes a header's name or the macro's only "
                     "parameter"));
    }
    const std::size_t site = add_site(Site::Kind::named_test, place, std::string(operand));
    *preamble += include_of(site_prefix, site) + '\n';
    return fmt::format("KILN_EXISTS_{}", site);
}

std::string TranslationUnit::test_header(const HeaderName& header, const Place& place) {
    Answer answer = sources_.ask({place.file, header.name, header.angled});
    if (answer.kind == Answer::Kind::failed) {
        return markers::stop_expression(
            add_site(Site::Kind::stop, place, std::move(answer.message)));
    }
    return answer.kind == Answer::Kind::missing ? "0" : "1";
}

std::string TranslationUnit::stop(const Place& place, std::string message) {
    return markers::stop_directive(add_site(Site::Kind::stop, place, std::move(message)));
}

std::size_t TranslationUnit::add_site(Site::Kind kind, const Place& place, std::string text) {
    sites_.push_back({.kind = kind, .place = place, .text = std::move(text)});
    return sites_.size() - 1;
}

bool TranslationUnit::is_certain(std::size_t file) const {
    const std::optional<Place>& place = units_[file].included_at;
    return !place || place->certain;
}

bool TranslationUnit::leads_to(std::size_t file, const Place& place) const {
    for (std::optional<Place> at = place; at; at = units_[at->file].included_at) {
        if (at->file == file) {
            return true;
        }
    }
    return false;
}

std::string TranslationUnit::site_text(std::size_t index) const {
    const Site& site = sites_[index];
    const std::string mark =
        markers::line_mark(site.place.line, sources_.file(site.place.file).location);
    if (site.kind == Site::Kind::recursion) {
        return markers::recursion_header(index, site.actions.front(), limits::include_recursion,
                                         mark);
    }
    return mark + markers::sequence_header(index, site.actions, site.text);
}

std::vector<GeneratedFiles::File> TranslationUnit::files() const {
    std::vector<GeneratedFiles::File> files{{main_name(sources_.language()), ""}};
    const std::string defines =
        define_lines_.empty() ? "" : markers::line_mark(1, options_label) + define_lines_;
    std::string main = defines;
    if (sources_.language() == Language::cuda_cpp) {
        main += widening_lines(define_lines_);
    }
    for (std::size_t file = 0; file < units_.size(); ++file) {
        const Unit& unit = units_[file];
        const bool is_part = file < sources_.part_count();
        if (is_part && units_[sources_.original(file)].once) {
            main += include_of(file_prefix, sources_.original(file)) + '\n';
        } else if (is_part) {
            main += unit.text + (sources_.is_link(file) ? defines : "");
        }
        if (unit.is_header || unit.once) {
            files.push_back({header_name(file_prefix, file), unit.text});
        }
    }
    for (std::size_t site = 0; site < sites_.size(); ++site) {
        if (sites_[site].kind != Site::Kind::stop) {
            files.push_back({header_name(site_prefix, site), site_text(site)});
        }
    }
    files.front().text = std::move(main);
    return files;
}

TranslationUnit::Verdict TranslationUnit::judge(std::string_view log) {
    const std::optional<markers::Reached> reached = markers::find_reached(log);
    if (!reached || reached->site >= sites_.size()) {
        return {};
    }
    Site& site = sites_[reached->site];
    if (site.kind == Site::Kind::stop || site.kind == Site::Kind::recursion) {
        return {.error = error_at(site.place, site.text)};
    }
    if (!reached->expansion) {
        return {.error = error_at(site.place, "the compiler did not say what this macro expands "
                                              "to; remove raw options that silence it")};
    }
    if (++expansions_ > limits::macro_includes) {
        return {.error = error_at(site.place, fmt::format("macros name more headers than the limit "
                                                          "of {}",
                                                          limits::macro_includes))};
    }
    site.actions.push_back(next_action(reached->site, *reached->expansion));
    return {.retry = true};
}

std::string TranslationUnit::next_action(std::size_t site, const std::string& expansion) {
    const Place place = sites_[site].place;
    const std::optional<HeaderName> header = parse_header_name(expansion);
    if (sites_[site].kind == Site::Kind::named_test) {
        // With no name, the test is one that `defined(MACRO) &&` keeps from being evaluated.
        return fmt::format("#undef KILN_EXISTS_{0}\n#define KILN_EXISTS_{0} {1}", site,
                           header ? test_header(*header, place) : "0");
    }
    if (!header) {
        return stop(place,
                    fmt::format("#include expects \"name\" or <name>, but {} expands to '{}'",
                                sites_[site].text, expansion));
    }
    return include(*header, place);
}

Diagnostic TranslationUnit::error_at(const Place& place, std::string message) const {
    return {.file = markers::label(sources_.file(place.file).location),
            .line = place.line,
            .column = place.column,
            .message = std::move(message)};
}

void TranslationUnit::complete(Diagnostic& diagnostic) const {
    diagnostic.message = with_real_names(diagnostic.message);
    if (diagnostic.file == options_label) {
        diagnostic.source_line = base::line_of(define_lines_, diagnostic.line);
    }
    const auto known = by_label_.find(diagnostic.file);
    if (known == by_label_.end()) {
        return;
    }
    const SourceFile& source = sources_.file(known->second);
    diagnostic.file = source.location;
    diagnostic.source_line = base::line_of(source.text, diagnostic.line);
    for (auto at = units_[known->second].included_at; at; at = units_[at->file].included_at) {
        diagnostic.include_chain.push_back({sources_.file(at->file).location, at->line});
    }
}

std::string TranslationUnit::with_real_names(std::string_view text) const {
    std::string result;
    for (auto at = text.find("kiln_"); at != std::string_view::npos; at = text.find("kiln_")) {
        result += text.substr(0, at);
        text.remove_prefix(at);
        const std::string_view word = base::leading_word(text);
        const std::string_view digits = word.substr(word.rfind('_') + 1);
        std::size_t index = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), index);

        std::size_t size = word.size();
        if (index < units_.size() && text.starts_with(header_name(file_prefix, index))) {
            result += sources_.file(index).location;
            size = header_name(file_prefix, index).size();
        } else if (index < sites_.size() && text.starts_with(header_name(site_prefix, index))) {
            result += sources_.file(sites_[index].place.file).location;
            size = header_name(site_prefix, index).size();
        } else if (text.starts_with(main_name(sources_.language()))) {
            result += sources_.file(0).location;
            size = main_name(sources_.language()).size();
        } else {
            result += word;
        }
        text.remove_prefix(size);
    }
    return result.append(text);
}

} // namespace kiln::detail
