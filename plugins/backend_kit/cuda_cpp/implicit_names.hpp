// nvcc includes much of the C library before a program, so existing files use `uint`, `INFINITY` or
// `INT_MAX` with no include. Files that were written for NVRTC often define those names themselves,
// in ways that would clash. So a name is supplied only once the compiler has missed it:
//
//     error: identifier "uint" is undefined    ->    using uint = unsigned int;    and a retry
//
// No compiler misses a macro in an `#if`, so one that the program tests and never defines is
// supplied from the start.
#pragma once

#include <kiln/plugin/compiler.hpp>

#include <set>

namespace kiln::kit {

/// The file that a log names for the supplied text.
inline constexpr std::string_view implicit_names_file = "<implicit names>";

/// The name that an error of NVRTC, GCC or Clang calls undeclared, such as "uint" or "std::sqrt".
/// Empty if the message is about something else.
std::string undeclared_name_in(std::string_view message);

/// The names that one program is supplied with.
class ImplicitNames {
public:
    explicit ImplicitNames(const plugin::Sources& files);

    /// Adds those that a failed compile has missed, and returns whether any is new.
    bool add_missed(std::span<const Diagnostic> diagnostics);

    /// The text to put before the program.
    std::string prelude() const;

private:
    std::set<std::string, std::less<>> names_;
    /// Standard headers, for names in `std`.
    std::set<std::string> headers_;
};

} // namespace kiln::kit
