#include "cuda/demangle.hpp"

#include "shared/text.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace kiln::cuda {

using shared::npos;

std::string demangle(const std::string& symbol) {
    const std::unique_ptr<char, decltype(&std::free)> text(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                 : nullptr,
        &std::free);
    return text ? text.get() : symbol;
}

std::string demangle_variable(const std::string& symbol) {
    std::string text = demangle(symbol);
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
    std::size_t open = text.size();
    for (int depth = 0; open > 0 && (depth > 0 || open == text.size());) {
        --open;
        depth += static_cast<int>(text[open] == ')') - static_cast<int>(text[open] == '(');
    }
    // Only a template's symbol has the return type.
    std::string_view name = std::string_view(text).substr(0, open);
    shared::take_prefix(name, "void ");
    return {std::string(name), text.substr(open)};
}

} // namespace kiln::cuda
