#include "base/libraries/demangle.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace base {

std::string demangle(const std::string& symbol) {
    const std::unique_ptr<char, decltype(&std::free)> text(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                 : nullptr,
        &std::free);
    return text ? text.get() : symbol;
}

} // namespace base
