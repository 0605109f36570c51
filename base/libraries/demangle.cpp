#include "base/libraries/demangle.hpp"

#include <cstdlib>
#include <memory>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace base {

std::string demangle(const std::string& symbol) {
#if __has_include(<cxxabi.h>)
    const std::unique_ptr<char, decltype(&std::free)> text(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                 : nullptr,
        &std::free);
    return text ? text.get() : symbol;
#else
    return symbol;
#endif
}

} // namespace base
