#pragma once

#include "compiler/tree/tree.hpp"

#include <unordered_map>

namespace clc {

/// What an ordinary identifier stands for. One of the members is set.
struct Symbol {
    std::optional<QualifiedType> type{};
    Variable* variable = nullptr;
    const Expression* enumerator = nullptr;
    /// More than one if they are overloaded.
    std::vector<Function*> functions{};
};

/// The names that are visible at the parser's position.
class Scopes {
public:
    /// Opens a scope for as long as it lives.
    class Block {
    public:
        explicit Block(Scopes& scopes) : scopes_(scopes) { scopes_.levels_.emplace_front(); }
        Block(const Block&) = delete;
        Block& operator=(const Block&) = delete;
        ~Block() { scopes_.levels_.pop_front(); }

    private:
        Scopes& scopes_;
    };

    bool at_program_scope() const { return levels_.size() == 1; }

    /// Each searches from the innermost scope outwards, and returns null for an unknown name.
    const Symbol* find(const std::string& name) const { return search(&Level::symbols, name); }
    const Type* find_tag(const std::string& name) const {
        const Type* const* const tag = search(&Level::tags, name);
        return tag != nullptr ? *tag : nullptr;
    }

    Enumeration* find_enumeration(const std::string& tag) const {
        Enumeration* const* const found = search(&Level::enumerations, tag);
        return found != nullptr ? *found : nullptr;
    }

    void add_enumeration(const std::string& tag, Enumeration& enumeration) {
        tags()[tag] = enumeration.type;
        levels_.front().enumerations[tag] = &enumeration;
    }
    /// The names and the tags of the innermost scope, to add to.
    std::unordered_map<std::string, Symbol>& symbols() { return levels_.front().symbols; }
    std::unordered_map<std::string, const Type*>& tags() { return levels_.front().tags; }

private:
    struct Level {
        std::unordered_map<std::string, Symbol> symbols;
        std::unordered_map<std::string, const Type*> tags;
        std::unordered_map<std::string, Enumeration*> enumerations;
    };

    template <class Entry>
    const Entry* search(std::unordered_map<std::string, Entry> Level::* table,
                        const std::string& name) const {
        for (const Level& level : levels_) {
            const auto& entries = level.*table;
            if (const auto found = entries.find(name); found != entries.end()) {
                return &found->second;
            }
        }
        return nullptr;
    }

    /// The innermost comes first.
    std::deque<Level> levels_{1};
};

} // namespace clc
