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

/// A kernel's demangled name as a program would write it. An instance that is a template's argument
/// demangles with its whole signature: "k<&(void f<int>(int*))>" for "k<&f<int> >".
std::string as_expression(std::string name);

/// Such as "ns::table", or "f(int)::count" for a function's static.
std::string demangle_variable(const std::string& symbol);

} // namespace kiln::kit
