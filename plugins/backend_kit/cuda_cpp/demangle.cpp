#include "backend_kit/cuda_cpp/demangle.hpp"

#include "base/libraries/demangle.hpp"
#include "base/text/words.hpp"

namespace kiln::kit {

using base::npos;

std::string demangle_variable(const std::string& symbol) {
    std::string text = base::demangle(symbol);
    // The compiler puts what has no linkage in namespaces that no program can name.
    for (const std::string_view hidden : {"(anonymous namespace)", "_INTERNAL_"}) {
        for (auto at = text.find(hidden); at != npos && text.find("::", at) != npos;
             at = text.find(hidden)) {
            text.erase(at, text.find("::", at) + 2 - at);
        }
    }
    return text;
}

Demangled demangle_kernel(const std::string& symbol) {
    const std::string text = demangle_variable(symbol);
    if (!text.ends_with(')')) {
        return {symbol, ""};
    }
    // Finds the parenthesis that opens the parameters, which may have parentheses of their own.
    std::size_t open = text.size() - 1;
    for (int depth = 1; open > 0 && depth > 0;) {
        --open;
        depth += static_cast<int>(text[open] == ')') - static_cast<int>(text[open] == '(');
    }
    // Only a template's symbol has the return type.
    std::string_view name = std::string_view(text).substr(0, open);
    base::take_prefix(name, "void ");
    return {std::string(name), text.substr(open)};
}

} // namespace kiln::kit
