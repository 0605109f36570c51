#include "host/compile/cuda_cpp/assembly.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

#include <array>

namespace kiln::host {
namespace {

/// The directive or the instruction of a line, and the names and numbers after it.
std::vector<std::string_view> words_of(std::string_view line) {
    constexpr std::string_view separators = " \t,()+-*@%:\"";
    std::vector<std::string_view> words;
    line = line.substr(0, line.find('#'));
    while (line.find_first_not_of(separators) != base::npos) {
        line.remove_prefix(line.find_first_not_of(separators));
        words.push_back(line.substr(0, line.find_first_of(separators)));
        line.remove_prefix(words.back().size());
    }
    return words;
}

Assembly::Symbol::Kind kind_in_section(std::string_view section) {
    using Kind = Assembly::Symbol::Kind;
    if (section.starts_with(".tbss") || section.starts_with(".tdata")) {
        return Kind::per_thread;
    }
    if (section.starts_with(".rodata") || section.starts_with(".rdata") ||
        section.starts_with(".data.rel.ro")) {
        return Kind::constant;
    }
    return section.starts_with(".text") ? Kind::function : Kind::variable;
}

/// How many bytes stand between the quotes of a line.
std::size_t quoted_size(std::string_view line) {
    std::size_t size = 0;
    for (std::size_t at = line.find('"') + 1; at < line.size() && line[at] != '"'; ++size) {
        if (line[at++] == '\\') {
            const std::size_t digits = line.substr(at, 3).find_first_not_of("01234567");
            at += std::clamp<std::size_t>(digits, 1, 3);
        }
    }
    return size;
}

/// How many bytes of data a line makes. Assembly for Windows tells a variable's size in no other
/// way.
std::size_t data_size(std::string_view line, const std::vector<std::string_view>& words) {
    const std::string_view directive = words.front();
    if (base::is_one_of(directive, {".ascii", ".asciz", ".string"})) {
        return quoted_size(line) + (directive == ".ascii" ? 0 : 1);
    }
    if (base::is_one_of(directive, {".space", ".zero"}) && words.size() > 1) {
        std::string_view count = words[1];
        return base::take_number(count).value_or(0);
    }
    using Number = std::pair<std::string_view, std::size_t>;
    constexpr std::array<Number, 6> numbers{
        {{".byte", 1}, {".short", 2}, {".value", 2}, {".word", 2}, {".long", 4}, {".quad", 8}}};
    const auto found = std::ranges::find(numbers, directive, &Number::first);
    return found != numbers.end() ? found->second : 0;
}

} // namespace

Assembly::Assembly(std::string_view text) {
    using Kind = Symbol::Kind;
    Kind section = Kind::function;
    // The symbol of the last label.
    std::optional<std::size_t> current;
    // Whether the data that follows is still that symbol's.
    bool is_in_its_data = false;
    for (const std::string_view line : base::split(text, '\n')) {
        std::vector<std::string_view> words = words_of(line);
        if (words.empty()) {
            continue;
        }
        const std::string_view first = words.front();
        if (is_in_its_data) {
            symbols_[*current].size += data_size(line, words);
        }
        if (line.starts_with(first) && line.substr(first.size()).starts_with(':')) {
            // The others are the assembler's own labels.
            const bool is_symbol = !first.starts_with(".L") && !base::is_digit(first.front());
            // GCC for Linux has told the size by now.
            is_in_its_data = is_symbol && section != Kind::function && declare(first).size == 0;
            if (is_symbol) {
                declare(first).kind = section;
                current = indices_.find(first)->second;
            }
        } else if (base::is_one_of(first, {".text", ".data", ".bss", ".section"})) {
            section = kind_in_section(first == ".section" && words.size() > 1 ? words[1] : first);
            is_in_its_data = false;
        } else if (base::is_one_of(first, {".size", ".comm", ".lcomm"}) && words.size() > 2) {
            Symbol& symbol = declare(words[1]);
            symbol.size = base::take_number(words[2]).value_or(0);
            symbol.kind = first == ".size" ? symbol.kind : Kind::variable;
            is_in_its_data = false;
        } else if (current && (!first.starts_with('.') || first == ".quad") &&
                   symbols_[*current].kind == section) {
            symbols_[*current].words.insert(symbols_[*current].words.end(), words.begin() + 1,
                                            words.end());
        }
    }
    for (Symbol& symbol : symbols_) {
        if (symbol.name.starts_with(emulated_prefix) && !symbol.words.empty()) {
            std::string_view size = symbol.words.front();
            symbol.kind = Kind::per_thread;
            symbol.size = base::take_number(size).value_or(0);
        }
    }
}

Assembly::Symbol& Assembly::declare(std::string_view name) {
    const auto [known, is_new] = indices_.emplace(name, symbols_.size());
    return is_new ? symbols_.emplace_back(Symbol{std::string(name)}) : symbols_[known->second];
}

const Assembly::Symbol* Assembly::find(std::string_view name) const {
    const auto found = indices_.find(name);
    return found != indices_.end() ? &symbols_[found->second] : nullptr;
}

std::set<const Assembly::Symbol*> Assembly::reachable_from(const Symbol& start) const {
    std::set<const Symbol*> reached{&start};
    for (std::vector<const Symbol*> open{&start}; !open.empty();) {
        const Symbol& symbol = *open.back();
        open.pop_back();
        for (const std::string& word : symbol.words) {
            if (const Symbol* const other = find(word);
                other != nullptr && reached.insert(other).second) {
                open.push_back(other);
            }
        }
    }
    return reached;
}

} // namespace kiln::host
