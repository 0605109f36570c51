#include "host/compile/cuda_cpp/assembly.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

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
    if (section.starts_with(".rodata") || section.starts_with(".data.rel.ro")) {
        return Kind::constant;
    }
    return section.starts_with(".text") ? Kind::function : Kind::variable;
}

} // namespace

Assembly::Assembly(std::string_view text) {
    using Kind = Symbol::Kind;
    Kind section = Kind::function;
    // The symbol of the last label.
    std::optional<std::size_t> current;
    for (const std::string_view line : base::split(text, '\n')) {
        std::vector<std::string_view> words = words_of(line);
        if (words.empty()) {
            continue;
        }
        const std::string_view first = words.front();
        if (line.starts_with(first) && line.substr(first.size()).starts_with(':')) {
            // The others are the assembler's own labels.
            if (!first.starts_with(".L") && !base::is_digit(first.front())) {
                declare(first).kind = section;
                current = indices_.find(first)->second;
            }
        } else if (base::is_one_of(first, {".text", ".data", ".bss", ".section"})) {
            section = kind_in_section(first == ".section" && words.size() > 1 ? words[1] : first);
        } else if (base::is_one_of(first, {".size", ".comm"}) && words.size() > 2) {
            Symbol& symbol = declare(words[1]);
            symbol.size = base::take_number(words[2]).value_or(0);
            symbol.kind = first == ".comm" ? Kind::variable : symbol.kind;
        } else if (current && (!first.starts_with('.') || first == ".quad") &&
                   symbols_[*current].kind == section) {
            symbols_[*current].words.insert(symbols_[*current].words.end(), words.begin() + 1,
                                            words.end());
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
