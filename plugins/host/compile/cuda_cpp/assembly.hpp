// Reads what GCC or Clang has made of a program, as the CUDA backend reads PTX: which functions and
// variables it has, and what they refer to.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::host {

/// MinGW's compilers put this before the name of a thread_local variable, for an object that
/// describes it: a kiln_host::ThreadVariable.
inline constexpr std::string_view emulated_prefix = "__emutls_v.";

class Assembly {
public:
    struct Symbol {
        enum class Kind : std::uint8_t { function, constant, variable, per_thread };

        std::string name;
        Kind kind = Kind::function;
        /// In bytes; 0 for a function.
        std::size_t size = 0;
        /// The words in its code or in its value, some of which are other symbols.
        std::vector<std::string> words{};
    };

    explicit Assembly(std::string_view text);

    /// In the order of their definitions.
    const std::vector<Symbol>& symbols() const { return symbols_; }
    /// Null if there is none.
    const Symbol* find(std::string_view name) const;
    /// The symbol itself, those that it refers to, and so on.
    std::set<const Symbol*> reachable_from(const Symbol& start) const;

private:
    Symbol& declare(std::string_view name);

    std::vector<Symbol> symbols_;
    std::map<std::string, std::size_t, std::less<>> indices_;
};

} // namespace kiln::host
