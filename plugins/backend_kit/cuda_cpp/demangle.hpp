#pragma once

#include <string>

namespace kiln::kit {

/// A kernel's symbol in C++ terms.
struct Demangled {
    /// Such as "ns::reduce<float, 256>".
    std::string name;
    /// Such as "(float*, int)"; empty for an `extern "C"` kernel.
    std::string parameters;
};
Demangled demangle_kernel(const std::string& symbol);

/// Such as "ns::table", or "f(int)::count" for a function's static.
std::string demangle_variable(const std::string& symbol);

} // namespace kiln::kit
